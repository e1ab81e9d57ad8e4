package engine

import "iter"

// Counts counts by key. Most have only a few keys, as of zones or of a budget's owners, and those need no map.
// The zero value is ready to use.
type Counts[K comparable] struct {
	keys   [3]K
	counts [3]int32
	length int32
	more   map[K]int32
}

// Of is 0 for a key that is not counted.
func (c *Counts[K]) Of(key K) int {
	for i, known := range c.keys {
		if known == key && c.counts[i] != 0 {
			return int(c.counts[i])
		}
	}
	if len(c.more) == 0 {
		return 0
	}
	return int(c.more[key])
}

// Len is the number of keys whose count is not 0.
func (c *Counts[K]) Len() int { return int(c.length) }

// add returns the new count.
func (c *Counts[K]) add(key K, amount int) int {
	before := c.Of(key)
	after := before + amount
	c.set(key, int32(after), before == 0)
	switch {
	case before == 0:
		c.length++
	case after == 0:
		c.length--
	}
	return after
}

func (c *Counts[K]) set(key K, count int32, isNew bool) {
	for i, known := range c.keys {
		isFree := c.counts[i] == 0
		if isNew && isFree || !isFree && known == key {
			c.keys[i] = key
			c.counts[i] = count
			return
		}
	}
	switch {
	case count == 0:
		delete(c.more, key)
	case c.more == nil:
		c.more = map[K]int32{key: count}
	default:
		c.more[key] = count
	}
}

// all yields the counts that are not 0, in no fixed order.
func (c *Counts[K]) all() iter.Seq2[K, int] {
	return func(yield func(K, int) bool) {
		for i, key := range c.keys {
			if c.counts[i] != 0 && !yield(key, int(c.counts[i])) {
				return
			}
		}
		if len(c.more) == 0 {
			return
		}
		for key, count := range c.more {
			if !yield(key, int(count)) {
				return
			}
		}
	}
}
