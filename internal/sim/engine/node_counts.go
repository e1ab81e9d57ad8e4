package engine

// nodeCounts counts one workload's pods by their node. A search asks it of many nodes in a row, so a few pods are a short list.
type nodeCounts struct {
	// few has a slot for each pod, until there are too many for that.
	few  []Slot
	many map[Slot]int32
}

func (c *nodeCounts) of(slot Slot) int {
	if c.many != nil {
		return int(c.many[slot])
	}
	count := 0
	for _, other := range c.few {
		if other == slot {
			count++
		}
	}
	return count
}

// add takes a sign of +1 or -1.
func (c *nodeCounts) add(slot Slot, sign int) {
	const mostListed = 48
	if len(c.few) == mostListed {
		c.many = map[Slot]int32{}
		for _, listed := range c.few {
			c.many[listed]++
		}
		c.few = nil
	}
	switch {
	case c.many != nil:
		c.many[slot] += int32(sign)
	case sign > 0:
		c.few = append(c.few, slot)
	default:
		c.few = Without(c.few, slot)
	}
}
