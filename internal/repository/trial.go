package repository

import (
	"bytes"
	"cmp"
	"context"
	"slices"

	"github.com/rollcast/rollcast"
	"github.com/rollcast/rollcast/internal/carry"
	"github.com/rollcast/rollcast/internal/source"
	"github.com/rollcast/rollcast/result"
)

// state is a repository with some edits, checked.
type state struct {
	repository *Repository
	checks     map[result.Target]answer[result.Check]
	// whole is the rest of the git repository, whose other targets may share the files. It is nil until it is needed.
	whole *state
}

// checked takes over the checks of an earlier state for the units that have not changed.
func (r *Repository) checked(ctx context.Context, earlier *state) (*state, error) {
	s := &state{repository: r, checks: map[result.Target]answer[result.Check]{}}
	var changed []*unit
	for _, u := range r.units {
		sameFile := func(a, b rollcast.File) bool { return a.Name == b.Name && bytes.Equal(a.Data, b.Data) }
		if known := earlier.checks[u.key()]; known.unit != nil && slices.EqualFunc(known.unit.files, u.files, sameFile) {
			known.unit = u
			s.checks[u.key()] = known
		} else {
			changed = append(changed, u)
		}
	}
	for _, a := range askEach(r, changed, func(u *unit, m *rollcast.Manifests) (*result.Check, error) {
		return u.check(ctx, m, rollcast.CheckOptions{})
	}) {
		s.checks[a.unit.key()] = a
	}
	return s, ctx.Err()
}

func (s *state) answers() (all []answer[result.Check]) {
	for _, u := range s.repository.units {
		all = append(all, s.checks[u.key()])
	}
	return all
}

// on renders the same targets from other files.
func (s *state) on(ctx context.Context, tree *source.Tree) (*state, error) {
	r, err := Open(ctx, tree, s.repository.renderer, s.repository.search, s.repository.Options)
	if err != nil {
		return nil, err
	}
	return r.checked(ctx, s)
}

// widen finds every target of the repository as it stands, without what the flags say of the chosen ones.
func (s *state) widen(ctx context.Context) error {
	if s.whole != nil {
		return nil
	}
	search := s.repository.search
	search.Only = nil
	search.Values = nil
	search.Set = nil
	search.Fetch = false
	search.Excludes = slices.DeleteFunc(slices.Clone(search.Excludes), func(e source.Exclude) bool { return e.Folder == "" }) // those of the settings stay
	search.Paths = slices.DeleteFunc(slices.Clone(search.Paths), func(path string) bool { return !s.repository.tree.IsFolder(source.Resolve(path)) })
	for i, path := range search.Paths {
		if top := source.Top(source.Resolve(path)); top != "" {
			search.Paths[i] = s.repository.tree.Label(top)
		}
	}
	options := rollcast.Options{KubeVersion: s.repository.Options.KubeVersion, Config: s.repository.Options.Config, Startup: s.repository.Options.Startup, Shutdown: s.repository.Options.Shutdown}
	r, err := Open(ctx, s.repository.tree, s.repository.renderer, search, options)
	if err == nil {
		s.whole, err = r.checked(ctx, &state{})
	}
	return err
}

// job is a change to one rendered object, with the ways to write it into the sources.
type job struct {
	unit *unit
	carry.Object
	// plans are those that are left, the next to try first.
	plans [][]carry.Edit
	// mends is the severity of the finding that it is for, and done says what is amiss with its own unit afterwards, if anything.
	mends result.Severity
	done  func(after answer[result.Check]) string
	// refusal is why it was not kept. It is by hand if it was never shown to do harm.
	refusal  string
	isByHand bool
}

// newJob prefers to edit the file that the finding is in, which may be the values of only the targets that have it.
func newJob(u *unit, object carry.Object, file string) *job {
	return &job{unit: u, Object: object, plans: object.Plans(file), refusal: "the lines that wrote it could not be established, or cannot be edited safely", isByHand: true}
}

func (j *job) byHand() result.ManualEdit {
	return result.ManualEdit{Object: j.Ref(j.unit.target.Namespace), Target: j.unit.name(), Changes: j.Settings(), Reason: j.refusal}
}

// trial keeps as many jobs as it can. It tries them all at once, and halves a batch that fails.
type trial struct {
	before, after *state
	kept          []*job
	// harm says how a workload would be worse off, beside its findings.
	harm func(target string, before, after result.Workload) string
}

func (t *trial) run(ctx context.Context, jobs []*job) error {
	jobs = slices.DeleteFunc(slices.Clone(jobs), func(j *job) bool { return len(j.plans) == 0 })
	if len(jobs) == 0 {
		return nil
	}
	after, refusal, isHarm, err := t.try(ctx, slices.Concat(t.kept, jobs))
	switch {
	case err != nil:
		return err
	case refusal == "":
		t.after = after
		t.kept = append(t.kept, jobs...)
		return nil
	case len(jobs) > 1:
		if err := t.run(ctx, jobs[:len(jobs)/2]); err != nil {
			return err
		}
		return t.run(ctx, jobs[len(jobs)/2:])
	}
	if j := jobs[0]; j.isByHand {
		j.refusal = refusal
		j.isByHand = !isHarm
	}
	jobs[0].plans = jobs[0].plans[1:]
	return t.run(ctx, jobs)
}

// try makes the jobs' edits in memory, renders again, and says why they cannot be kept, if they cannot.
func (t *trial) try(ctx context.Context, jobs []*job) (after *state, refusal string, isHarm bool, err error) {
	var edits []carry.Edit
	mends := result.Error
	for _, j := range jobs {
		edits = append(edits, j.plans[0]...)
		if j.mends != result.Error {
			mends = j.mends
		}
	}
	contents, refusal := carry.Apply(edits)
	if refusal != "" {
		return nil, refusal, false, nil
	}
	after, err = t.before.on(ctx, t.before.repository.tree.Edited(contents))
	if err != nil {
		return nil, "", false, err
	}
	for _, j := range jobs {
		own := after.checks[j.unit.key()]
		if own.document == nil || !j.HoldsIn(own.unit.target.Outputs) {
			return nil, "the edit of " + j.plans[0][0].String() + " does not give that once it is rendered", false, nil
		}
		if amiss := j.done(own); amiss != "" {
			return nil, amiss, true, nil
		}
	}
	if worse := t.worse(t.before, after, mends); worse != "" {
		return nil, worse, true, nil
	}
	err = t.before.widen(ctx)
	if err == nil {
		after.whole, err = t.before.whole.on(ctx, after.repository.tree)
	}
	if err != nil {
		return nil, "", false, err
	}
	if worse := t.worse(t.before.whole, after.whole, mends); worse != "" {
		return nil, worse, true, nil
	}
	return after, cmp.Or(misfit(t.before, after, jobs), misfit(t.before.whole, after.whole, jobs), t.before.whole.unseenUse(contents)), false, nil
}
