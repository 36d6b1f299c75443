package ratchet

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/idlint/idlint/internal/base/lists"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/base/subset"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/know/catalog"
)

// compareServices judges each field of [policy.Service].
func (c *comparison) compareServices() []string {
	c.changes = nil
	old, now := c.old.service, c.new.service
	for _, name := range policy.RuleNames() {
		if now.Levels[name] < old.Levels[name] && (now.Levels[name] != policy.Ratchet || !c.adopts(c.new, name)) {
			c.addf("%s falls from %s to %s", name, old.Levels[name], now.Levels[name])
		}
	}
	switch {
	case old.Schemes == nil:
	case now.Schemes == nil:
		c.addf("schemes allows every scheme")
	default:
		c.each("schemes gains %s", lists.Map(lists.Without(now.Schemes, old.Schemes), catalog.Scheme.String))
	}
	switch {
	case old.Pattern == nil:
	case now.Pattern == nil:
		c.addf("prefixes.pattern %s is removed", old.Pattern.Text)
	case !subset.Regexp(now.Pattern.Text, old.Pattern.Text):
		c.addf("prefixes.pattern widens from %s to %s", old.Pattern.Text, now.Pattern.Text)
	}
	if old.RequireRegistry && !now.RequireRegistry && !c.new.site.Registry.Present {
		c.addf("prefixes need no registry any more")
	}
	c.compareClasses()
	c.compareGenerators(old.Generator, now.Generator)
	c.compareSQL(old.SQL, now.SQL)
	return c.changes
}

// compareClasses judges classes by what they demand of the entities that both sides have.
func (c *comparison) compareClasses() {
	for _, e := range c.old.site.Registry.Entities {
		kept := c.new.site.Registry.Entity(e.Name)
		if kept == nil {
			continue
		}
		old, now := c.old.service.ClassOf(e), c.new.service.ClassOf(kept)
		if old.Scheme != "" && now.Scheme != old.Scheme || old.Prefixed && !now.Prefixed {
			c.addf("the scheme of the entity %s changes from %s to %s", e.Name, old, cmp.Or(now.String(), "any"))
		}
	}
}

func (c *comparison) compareGenerators(old, now policy.Generator) {
	c.each("generator.ports loses %s", lists.Without(old.Ports, now.Ports))
	c.each("generator.wiring gains %s", lists.Without(now.Wiring, old.Wiring))
	c.each("generator.allow-destinations gains %s", uncovered(now.AllowDestinations, old.AllowDestinations))
	if old.Packages != nil && now.Packages == nil {
		c.addf("generator.packages becomes every package named %s", strings.Join(policy.DefaultGeneratorNames, ", "))
	}
	gained := c.gainedPackages(old.Packages, now.Packages)
	for _, entry := range now.Packages {
		// A list reaches into other services, so for a single package of the repository, ask the policies themselves.
		if dir, own := c.resolve(c.new.site, entry); own && !strings.HasSuffix(entry, "/...") && c.Commit.Has(dir) {
			gained = lists.Without(gained, []string{entry})
			if c.mints(c.new.site, dir) && !c.mints(c.old.site, dir) {
				gained = append(gained, entry)
			}
		} else if own && old.Packages == nil && !strings.HasSuffix(entry, "/...") && c.mints(c.old.site, dir) {
			gained = lists.Without(gained, []string{entry})
		}
	}
	c.each("generator.packages gains %s", gained)
}

// mints reports whether a policy lets the package in a directory of the working tree mint.
func (c *comparison) mints(s *site, dir string) bool {
	pkg := policy.Package{Name: c.packageName(c.now, dir), Dir: s.rel(dir)}
	longest := -1
	for module, root := range c.modules {
		if depth := len(path.Join("/", root)); source.Within(dir, root) && depth > longest {
			pkg.Path, longest = path.Join(module, source.Relative(root, dir)), depth
		}
	}
	return s.IsGenerator(pkg)
}

// resolve returns the directory that an entry of a policy's list of packages names, and true;
// or its import path, for a package of another repository. Neither ends in /....
func (c *comparison) resolve(s *site, entry string) (string, bool) {
	name := strings.TrimSuffix(entry, "/...")
	if dir := path.Join(s.dir, name); c.exists(dir) || c.Commit.Has(dir) {
		return dir, true
	}
	if dir, own := c.packageDir(name); own {
		return dir, true
	}
	return name, false
}

// gainedPackages returns the entries of now that name a package which old does not.
// A new directory may take the place of one that is gone.
func (c *comparison) gainedPackages(old, now policy.Packages) []string {
	tree := func(entry string) bool { return strings.HasSuffix(entry, "/...") }
	spare := slices.DeleteFunc(slices.Clone(old), func(entry string) bool {
		dir, own := c.resolve(c.old.site, entry)
		return !own || c.exists(dir)
	})
	return slices.DeleteFunc(slices.Clone(now), func(entry string) bool {
		name, own := c.resolve(c.new.site, entry)
		if slices.ContainsFunc(old, func(other string) bool {
			otherName, otherOwn := c.resolve(c.old.site, other)
			return own == otherOwn && (tree(other) && source.Within(name, otherName) || !tree(entry) && name == otherName)
		}) {
			return true
		}
		i := slices.IndexFunc(spare, func(other string) bool { return tree(other) || !tree(entry) })
		if !own || c.Commit.Has(name) || i < 0 {
			return false
		}
		spare = slices.Delete(spare, i, i+1)
		return true
	})
}

func (c *comparison) compareSQL(old, now policy.SQL) {
	if old.Dialect != now.Dialect {
		c.addf("sql.dialect changes from %s to %s", cmp.Or(old.Dialect, "any"), cmp.Or(now.Dialect, "any"))
	}
	c.each("sql.ignore gains %s", slices.DeleteFunc(slices.Clone(now.Ignore), func(column string) bool {
		return slices.ContainsFunc(old.Ignore, func(other string) bool { return strings.EqualFold(other, column) })
	}))
	if now.Files == nil {
		return
	}
	var read []string
	for _, glob := range now.Files {
		full := path.Join(c.new.site.dir, glob)
		read = append(read, full, c.was(full))
	}
	if old.Files == nil && !subset.Glob(path.Join(c.new.dir(), "**/*.sql"), read) {
		c.addf("sql.files narrows from every .sql file to [%s]", strings.Join(now.Files, ", "))
	}
	for _, glob := range old.Files {
		full, dir := path.Join(c.old.site.dir, glob), c.was(c.new.dir())
		// A glob that lies apart from the service never read anything of it.
		if base, _ := doublestar.SplitPattern(full); (source.Within(base, dir) || source.Within(dir, base)) && !subset.Glob(full, read) {
			c.addf("sql.files loses %s", glob)
		}
	}
}
