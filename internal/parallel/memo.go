package parallel

import "sync"

// Memo does the work for each key once, however many goroutines ask. The zero value is ready to use.
type Memo[T any] struct{ results sync.Map }

// Get returns the first result for a key, an error included.
func (m *Memo[T]) Get(key string, work func() (T, error)) (T, error) {
	once, _ := m.results.LoadOrStore(key, sync.OnceValues(work))
	return once.(func() (T, error))()
}
