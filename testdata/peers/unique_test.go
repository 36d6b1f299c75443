package peers

import (
	"hash/maphash"
	"slices"
	"sync"
	"testing"

	"github.com/idlint/idlint/ids"
)

func TestTenMillionIDsAreDistinct(t *testing.T) {
	if testing.Short() {
		t.Skip("mints thirty million IDs")
	}
	t.Run("TypeID", mintTenMillion[userID])
	t.Run("ULID", mintTenMillion[ids.ULID[bare]])
	t.Run("Nanoid", mintTenMillion[ids.Nanoid[bare]])
}

// mintTenMillion keeps only each ID's 64-bit hash. Distinct hashes prove distinct
// IDs, and distinct IDs share a hash in about three runs of a million.
func mintTenMillion[T ids.Mintable[T]](t *testing.T) {
	const total, goroutines = 10_000_000, 8
	gen, seed, hashes := ids.NewGenerator(), maphash.MakeSeed(), make([]uint64, total)
	var wg sync.WaitGroup
	for share := range slices.Chunk(hashes, total/goroutines) {
		wg.Go(func() {
			for i := range share {
				id, err := ids.New[T](gen)
				if err != nil {
					t.Error(err)
					return
				}
				share[i] = maphash.String(seed, id.String())
			}
		})
	}
	wg.Wait()
	slices.Sort(hashes)
	if distinct := len(slices.Compact(hashes)); distinct != total {
		t.Errorf("%d distinct IDs of %d", distinct, total)
	}
}
