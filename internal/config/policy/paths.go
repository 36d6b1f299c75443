package policy

import (
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/idlint/idlint/internal/base/lazy"
	"github.com/idlint/idlint/internal/base/lists"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/know/names"
)

// cleanPath gives one form to the ways in which people type a path.
func cleanPath(name string) string {
	return path.Clean(strings.ReplaceAll(strings.TrimSpace(name), `\`, "/"))
}

// importPath reports whether a clean path begins with a host name.
func importPath(name string) bool {
	host, _, more := strings.Cut(name, "/")
	return more && strings.Index(host, ".") > 0
}

// directory returns the relative form of a directory that the policy names, with its links resolved.
func (l *loader) directory(name string, pos source.Position) (string, bool) {
	resolved, mode, err := l.p.Files.Resolve(l.p.Abs(name))
	rel, local := l.p.Rel(resolved)
	switch {
	case !filepath.IsLocal(name) || err == nil && (!local || source.Within(strings.ToLower(rel), ".git")):
		l.addf(pos, "the directory %s lies outside the policy's; name one below it, by a relative path", name)
	case err != nil:
		l.addf(pos, "the directory %s does not exist; %s", name, l.suggest(l.p.Root, name, "name it relative to the policy"))
	case !mode.IsDir():
		l.addf(pos, "%s is not a directory; name the directory that holds it", name)
	default:
		l.digest.Write([]byte(rel + "\x00")) // a link may lead elsewhere tomorrow
		return rel, true
	}
	return "", false
}

// suggest names the path below dir that a missing one misspells, or else gives the advice.
func (l *loader) suggest(dir, name, advice string) string {
	found := "."
	for element := range strings.SplitSeq(name, "/") {
		if !filepath.IsLocal(name) || len(element) > 255 || l.full() {
			return advice
		}
		at, _, err := l.p.Files.Resolve(filepath.Join(dir, found))
		if err != nil || !l.own(at) {
			return advice
		}
		entries, _ := l.p.Files.ReadDir(at) // what cannot be listed is not suggested
		near := names.Nearest(element, lists.Map(entries, fs.DirEntry.Name))
		if near == "" {
			return advice
		}
		found = path.Join(found, near)
	}
	if found == name {
		return advice
	}
	return "did you mean " + found + "?"
}

// packageList cleans directories and import paths, and checks those that should be in the repository.
func (l *loader) packageList(list []text) Packages {
	if list == nil {
		return nil
	}
	packages := Packages{}
	for _, entry := range list {
		resolved, seen := l.packages[entry.value]
		if !seen && !l.full() {
			name, tree := cleanPath(entry.value), ""
			if last := path.Base(name); last == "..." || last == "**" {
				name, tree = path.Dir(name), "/..."
			}
			resolved = l.packageName(name, entry.pos) + tree
			l.packages[entry.value] = resolved
		}
		packages = append(packages, resolved)
	}
	return packages
}

func (l *loader) packageName(name string, pos source.Position) string {
	if _, _, err := l.p.Files.Resolve(l.p.Abs(name)); err != nil {
		hosted := importPath(name + "/")
		origin, rest := l.module(name, !hosted)
		if origin != nil && origin.own {
			if _, _, err := l.p.Files.Resolve(filepath.Join(origin.dir, rest)); err == nil {
				return name
			}
			// A module below this one may go by a path that is not its directory's.
			l.readAllModules()
			origin, rest = l.module(name, false)
			if _, _, err := l.p.Files.Resolve(filepath.Join(origin.dir, rest)); err != nil && origin.own {
				l.addf(pos, "the package %s does not exist; %s", name, l.suggest(origin.dir, rest, "check the import path"))
			}
		}
		if origin != nil || hosted {
			return name
		}
	}
	dir, _ := l.directory(name, pos)
	return dir
}

// fileGlobs cleans and checks globs over relative paths.
func (l *loader) fileGlobs(list []text) []string {
	globs := values(list)
	for i, entry := range list {
		glob := strings.TrimPrefix(cleanPath(entry.value), "/")
		if path.Base(glob) == "..." {
			glob = path.Join(path.Dir(glob), "**")
		}
		if glob == "." || glob == "" || source.Within(glob, "..") || strings.HasPrefix(glob, "!") {
			l.addf(entry.pos, "the glob %q can match no file; write one over paths below the policy's directory, such as tools/**", entry.value)
		}
		globs[i] = l.glob(text{glob, entry.pos})
	}
	return globs
}

func (l *loader) glob(glob text) string {
	if !doublestar.ValidatePattern(glob.value) {
		l.addf(glob.pos, "%q is not a valid glob; close its brackets and braces", glob.value)
	} else if strings.Count(glob.value, "{")+strings.Count(glob.value, "**") > maxGlobWildcards {
		l.addf(glob.pos, "the glob has more than %d of ** and {}; split it", maxGlobWildcards)
	}
	return glob.value
}

var (
	objectName = lazy.Regexp(`^([\w.~+-]+/)*[\w.~+-]+\.[\pL_][\pL\pN_]*$`)
	// methodName matches the form in which go/types prints a method.
	methodName = lazy.Regexp(`^(.*)\(\*?(.*)\)(\..*)$`)
)

// object returns the name of a Go function, method or type as importpath.Name or importpath.Type.Name.
func (l *loader) object(name text) string { return l.symbol(name, catalog.None) }

// symbol is object for a function of which the policy names an argument.
func (l *loader) symbol(name text, arg catalog.Operand) string {
	clean := methodName().ReplaceAllString(strings.TrimSuffix(strings.TrimSpace(name.value), "()"), "$1$2$3")
	if !objectName().MatchString(clean) {
		l.addf(name.pos, "%q names nothing in Go; write importpath.Name, or importpath.Type.Method", name.value)
		return clean
	}
	// A package's name or directory in the place of its import path would match nothing, in silence.
	last := strings.LastIndexByte(clean, '/') + 1
	if pkg := clean[:last+strings.IndexByte(clean[last:], '.')]; !importPath(clean) && catalog.Roles(pkg) == nil {
		dotted := clean[:strings.LastIndexByte(clean, '.')] // a module may be named by its host alone
		if !slices.ContainsFunc([]string{pkg, dotted, strings.TrimSuffix(dotted, path.Ext(dotted))}, l.inModule) {
			l.addf(name.pos, "%s is no import path; write the package as an import statement does", pkg)
		}
	}
	l.p.Symbols = append(l.p.Symbols, Symbol{clean, arg, name.pos})
	return clean
}

func (l *loader) inModule(importPath string) bool {
	origin, _ := l.module(importPath, true)
	return origin != nil
}
