package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/idlint/idlint/internal/host/driver"
	"github.com/idlint/idlint/internal/host/driver/cache"
)

func (a *app) cacheCommand() *cobra.Command {
	return group("cache", "Manage the results that idlint keeps between runs", &cobra.Command{
		Use:   "clean",
		Short: "Empty the cache",
		Long: `Empty the cache, which lives in $IDLINT_CACHE, or else in the user's cache directory.
No verdict depends on the cache, and it trims itself, so this only frees space.`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return a.cleanCache() },
	})
}

func (a *app) cleanCache() error {
	dir := driver.DefaultCacheDir()
	if dir == "" {
		return errors.New("there is no cache, since this user has no cache directory; set IDLINT_CACHE to have one")
	}
	freed, err := cache.Clean(dir)
	if err != nil {
		return fmt.Errorf("cannot empty the cache: %w", err)
	}
	return a.print(fmt.Sprintf("Freed %.1f MB in %s.\n", float64(freed)/1e6, dir))
}
