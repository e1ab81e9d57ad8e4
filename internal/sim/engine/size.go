package engine

import (
	"encoding/binary"
	"maps"
	"slices"

	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/numbered"
)

// Request is an amount of one resource.
type Request struct {
	Resource string
	Amount   int64
	// index numbers the resource within a State.
	index int
}

// sizes numbers the sets of requests. A cluster has few, however many pods it has.
type sizes struct {
	resources []string
	requests  [][]Request
	numbers   map[string]int32
}

// of gives the requests in order of name.
func (s *sizes) of(amounts manifest.Resources) (number int32, requests []Request) {
	var key []byte
	for _, resource := range slices.Sorted(maps.Keys(amounts)) {
		if amount := amounts[resource]; amount > 0 {
			requests = append(requests, Request{Resource: resource, Amount: amount, index: s.indexOf(resource)})
			key = binary.BigEndian.AppendUint64(append(key, resource...), uint64(amount))
		}
	}
	if known, found := s.numbers[string(key)]; found {
		return known, s.requests[known]
	}
	if s.numbers == nil {
		s.numbers = map[string]int32{}
	}
	number = int32(len(s.requests))
	s.numbers[string(key)] = number
	s.requests = append(s.requests, requests)
	return number, requests
}

func (s *sizes) indexOf(resource string) int {
	if !slices.Contains(s.resources, resource) {
		s.resources = append(s.resources, resource)
	}
	return slices.Index(s.resources, resource)
}

// Amounts sums requests by their resource. The zero value is empty.
type Amounts []int64

// Add takes a sign of +1 or -1.
func (a *Amounts) Add(requests []Request, sign int) {
	for _, request := range requests {
		*numbered.At(a, request.index) += int64(sign) * request.Amount
	}
}

// Like is the sum for a request's resource.
func (a *Amounts) Like(request Request) int64 { return *numbered.At(a, request.index) }
