// Package bitset finds the nearest number that is not in a set, in a time that hardly grows with the set.
package bitset

import "math/bits"

// Set holds numbers from 0. The zero value is empty.
type Set struct {
	words []uint64
	// full has a bit for each word that lacks none. It is nil while there is no such word.
	full *Set
}

// Add puts a number in.
func (s *Set) Add(n int) {
	for len(s.words) <= n/64 {
		s.words = append(s.words, 0)
	}
	s.words[n/64] |= 1 << (n % 64)
	if s.words[n/64] != ^uint64(0) {
		return
	}
	if s.full == nil {
		s.full = &Set{}
	}
	s.full.Add(n / 64)
}

// Remove takes a number out.
func (s *Set) Remove(n int) {
	if n/64 >= len(s.words) {
		return
	}
	if s.words[n/64] == ^uint64(0) {
		s.full.Remove(n / 64)
	}
	s.words[n/64] &^= 1 << (n % 64)
}

// Clear takes them all out.
func (s *Set) Clear() {
	clear(s.words)
	s.full = nil
}

// AbsentAtOrBelow is the highest number up to n that is not in the set, or -1.
func (s *Set) AbsentAtOrBelow(n int) int {
	if s == nil || n < 0 || n/64 >= len(s.words) {
		return n
	}
	word := n / 64
	absent := ^s.words[word] & (^uint64(0) >> (63 - n%64))
	if absent == 0 {
		word = s.full.AbsentAtOrBelow(word - 1)
		if word < 0 {
			return -1
		}
		absent = ^s.words[word]
	}
	return 64*word + bits.Len64(absent) - 1
}

// AbsentAtOrAbove is the lowest number from n that is not in the set.
func (s *Set) AbsentAtOrAbove(n int) int {
	if s == nil || n/64 >= len(s.words) {
		return n
	}
	if absent := ^s.words[n/64] >> (n % 64); absent != 0 {
		return n + bits.TrailingZeros64(absent)
	}
	return s.AbsentAtOrAbove(64 * s.full.AbsentAtOrAbove(n/64+1))
}
