package targets

import (
	"slices"
	"sync"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/parallel"
)

// expandUnused renders the candidates that turn out to be targets, and gives the paths that those use.
// What may use others goes first, so that little is rendered in vain.
func (f *finder) expandUnused(candidates []*candidate) (roots []*Target, used map[string]bool) {
	turn := func(c *candidate) int { return slices.Index([]bool{c.isHidden, c.mayDeploy, true}, true) }
	for {
		roots, used = standing(candidates)
		waiting := slices.DeleteFunc(slices.Clone(candidates), func(c *candidate) bool { return c.isRendered || used[c.path] && !c.isCertain })
		if len(waiting) == 0 || f.ctx.Err() != nil {
			break
		}
		first := turn(slices.MinFunc(waiting, func(a, b *candidate) int { return turn(a) - turn(b) }))
		var batch []*Target
		for _, c := range waiting {
			if turn(c) == first {
				batch = append(batch, c.Target)
			}
		}
		f.expand(batch)
		for _, c := range waiting {
			c.leaveToItself()
		}
	}
	for _, c := range candidates {
		// A chart that was named counts as read if any of its values render.
		c.Named = c.isDeclared || c.Named && !slices.ContainsFunc(candidates, func(other *candidate) bool {
			return other.path == c.path && other.Kind == Helm && other.Err == nil
		})
	}
	return roots, used
}

// leaveToItself hides a candidate that deploys itself, as Flux's bootstrap does, but for the object that does so.
// All that it has comes again below that object, with the patches and variables that it really gets.
func (c *candidate) leaveToItself() {
	own := slices.DeleteFunc(slices.Clone(c.children), func(child *Target) bool { return !usesOf([]*Target{child})[c.path] })
	if len(own) > 0 {
		c.children = own
		c.isHidden = true
	}
}

// standing gives the rendered candidates that no other uses. Of two that use each other, the first stands.
func standing(candidates []*candidate) (roots []*Target, used map[string]bool) {
	rendered := slices.DeleteFunc(slices.Clone(candidates), func(c *candidate) bool { return !c.isRendered })
	uses := make([]map[string]bool, len(rendered))
	for i, c := range rendered {
		uses[i] = usesOf(c.children)
	}
	for i, c := range rendered {
		stands := true
		for j, other := range rendered {
			isMutual := uses[i][other.path]
			if i != j && uses[j][c.path] && (!isMutual || j < i && other.path != c.path) {
				stands = c.isCertain
			}
		}
		if stands {
			roots = append(roots, c.Target)
		}
	}
	used = map[string]bool{}
	for _, root := range roots {
		for path := range usesOf(root.children) {
			used[path] = true
		}
	}
	return roots, used
}

func usesOf(targets []*Target) map[string]bool {
	used := map[string]bool{}
	for _, t := range flatten(targets) {
		for _, path := range t.uses {
			used[path] = true
		}
	}
	return used
}

// expand renders some targets and all that they lead to, in rounds. A target sees only those of earlier rounds,
// so the result does not depend on which finishes first.
func (f *finder) expand(waiting []*Target) {
	f.count(0, len(waiting))
	for len(waiting) > 0 && f.ctx.Err() == nil {
		first := slices.MinFunc(waiting, func(a, b *Target) int { return a.waits - b.waits }).waits
		round := slices.DeleteFunc(slices.Clone(waiting), func(t *Target) bool { return t.waits != first })
		waiting = slices.DeleteFunc(waiting, func(t *Target) bool { return t.waits == first })
		children := make([][]*Target, len(round))
		parallel.For(len(round), func(i int) {
			t := round[i]
			t.Err = t.deploy(t)
			t.referents = sync.OnceValue(func() []referent { return referentsIn(t.Outputs, t) })
			children[i] = f.childrenOf(t)
			f.count(1, len(children[i]))
		})
		for i, t := range round {
			t.children = children[i]
			t.isRendered = true
			waiting = append(waiting, t.children...)
		}
	}
}

func (f *finder) count(done, known int) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.done += done
	f.known += known
	if f.Progress != nil {
		f.Progress(f.done, f.known)
	}
}

// isPlain reports whether a target is a file that only leads to others.
func (t *Target) isPlain() bool { return t.Kind == document.PlainFiles }
