package refer

import (
	"sync"

	"github.com/tfclash/tfclash/detector"
	"github.com/tfclash/tfclash/detector/plan"
)

// A userIndex finds resources by a recorded attribute. Each type and path is indexed on first use.
type userIndex struct {
	mu     sync.Mutex
	byPath map[[2]string]map[string][]*plan.Resource
}

func (x *userIndex) of(p *detector.Pass, typeName, path string) map[string][]*plan.Resource {
	x.mu.Lock()
	defer x.mu.Unlock()
	key := [2]string{typeName, path}
	if users, ok := x.byPath[key]; ok {
		return users
	}
	users := map[string][]*plan.Resource{}
	for _, r := range p.Resources(typeName) {
		if text := r.Before.Get(path).Text(); text != "" {
			users[text] = append(users[text], r)
		}
	}
	if x.byPath == nil {
		x.byPath = map[[2]string]map[string][]*plan.Resource{}
	}
	x.byPath[key] = users
	return users
}
