package ids_test

import (
	"database/sql/driver"
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/idlint/idlint/ids"
)

type (
	inUUID  struct{}
	inBytes struct{}
	inBoth  struct{}
)

func (inUUID) Prefix() string        { return "usr" }
func (inUUID) StoreAsUUID()          {}
func (inUUID) AcceptLegacyHex() bool { return true }
func (inBytes) Prefix() string       { return "usr" }
func (inBytes) StoreAsBytes()        {}
func (inBoth) Prefix() string        { return "usr" }
func (inBoth) StoreAsUUID()          {}
func (inBoth) StoreAsBytes()         {}

const someBytes = "\x01\x88\xba\xc7\x4a\xfa\x78\xaa\xbc\x3b\xbd\x1e\xef\x28\xd8\x81"

// scan reads src as a string and as bytes, which must agree, over an ID that is set.
func scan[T ids.ID[T], P decoder[T]](t testing.TB, src string) (string, error) {
	t.Helper()
	var fromString, fromBytes T
	_ = P(&fromString).UnmarshalText([]byte(sampleText))
	err, other := P(&fromString).Scan(src), P(&fromBytes).Scan([]byte(src))
	if fromString != fromBytes || (err == nil) != (other == nil) || fromString.IsZero() != errors.Is(err, ids.ErrInvalid) {
		t.Fatalf("%q reads as %q, %v, and from bytes as %q, %v", src, fromString, err, fromBytes, other)
	}
	return fromString.String(), err
}

func TestStoredForms(t *testing.T) {
	for _, c := range []struct {
		id   driver.Valuer
		want driver.Value
	}{
		{sample, sampleText},
		{ids.Must(ids.Parse[ids.TypeID[inUUID]](sampleText)), someUUID},
		{ids.Must(ids.Parse[ids.TypeID[inUUID]]("usr_" + someHex)), someUUID},
		{ids.Must(ids.Parse[ids.ULID[inUUID]](sampleText)), someUUID},
		{ids.Must(ids.Parse[ids.UUIDv4[inUUID]]("usr_" + someUUID)), someUUID},
		{ids.Must(ids.Parse[ids.TypeID[inBytes]](sampleText)), []byte(someBytes)},
		{ids.Must(ids.Parse[ids.UUIDv7[inBytes]]("usr_" + someUUID)), []byte(someBytes)},
	} {
		if got, err := c.id.Value(); err != nil || !reflect.DeepEqual(got, c.want) {
			t.Errorf("%T %v is stored as %q, %v; want %q", c.id, c.id, got, err, c.want)
		}
	}
	if _, err := (ids.ULID[inBytes]{}).Value(); !errors.Is(err, ids.ErrZero) {
		t.Errorf("storing the zero ID: %v, want ErrZero", err)
	}
}

func TestATypeReadsOnlyTheFormThatItWrites(t *testing.T) {
	for _, c := range []struct {
		scan             func(testing.TB, string) (string, error)
		src, want, cause string
	}{
		{scan: scan[ids.TypeID[inUUID]], src: someUUID, want: sampleText},
		{scan: scan[ids.TypeID[inUUID]], src: strings.ToUpper(someUUID), want: sampleText},
		{scan: scan[ids.TypeID[inUUID]], src: sampleText, cause: "not the text of a UUID"},
		{scan: scan[ids.TypeID[inUUID]], src: someHex, cause: "not the text of a UUID"},
		{scan: scan[ids.TypeID[inUUID]], src: "", cause: "not the text of a UUID"},
		{scan: scan[ids.TypeID[inUUID]], src: someBytes, cause: "needs the method StoreAsBytes"},
		{scan: scan[ids.TypeID[inBytes]], src: someBytes, want: sampleText},
		{scan: scan[ids.TypeID[inBytes]], src: someBytes[1:], cause: "15 bytes"},
		{scan: scan[ids.TypeID[inBytes]], src: someUUID, cause: "needs the method StoreAsUUID"},
		{scan: scan[UserID], src: someUUID, cause: "ids_test.user needs the method StoreAsUUID"},
		{scan: scan[ids.ULID[bare]], src: someBytes, cause: "ids_test.bare needs the method StoreAsBytes"},
	} {
		if got, err := c.scan(t, c.src); got != c.want || err != nil && !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%q reads as %q, %v; want %q, cause %q", c.src, got, err, c.want, c.cause)
		}
	}
	if _, err := scan[ids.Nanoid[order]](t, someUUID); strings.Contains(err.Error(), "StoreAs") {
		t.Errorf("a nanoid gets advice that it cannot follow: %v", err)
	}
}

func checkWrongStorage[T interface {
	ids.Mintable[T]
	driver.Valuer
}, P decoder[T]](t *testing.T) {
	t.Helper()
	id := ids.Must(ids.New[T](ids.NewGenerator()))
	_, valueErr := id.Value()
	for _, err := range []error{valueErr, P(&id).Scan(someUUID)} {
		if err == nil || errors.Is(err, ids.ErrInvalid) {
			t.Errorf("%T: %v, want an error that does not blame the input", id, err)
		}
	}
}

func TestWrongStorageIsAnError(t *testing.T) {
	checkWrongStorage[ids.TypeID[inBoth]](t)
	checkWrongStorage[ids.Nanoid[inUUID]](t)
	checkWrongStorage[ids.Nanoid[inBytes]](t)
}

// FuzzScan holds that whatever is read finds its row again.
func FuzzScan(f *testing.F) {
	for _, seed := range []string{someUUID, someBytes, someHex, sampleText, ""} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, src string) {
		if text, err := scan[ids.TypeID[inUUID]](t, src); err == nil {
			if stored, _ := ids.Must(ids.Parse[ids.TypeID[inUUID]](text)).Value(); stored != strings.ToLower(src) {
				t.Errorf("%q is written back as %q", src, stored)
			}
		}
		if text, err := scan[ids.ULID[inBytes]](t, src); err == nil {
			if stored, _ := ids.Must(ids.Parse[ids.ULID[inBytes]](text)).Value(); !reflect.DeepEqual(stored, []byte(src)) {
				t.Errorf("%q is written back as %q", src, stored)
			}
		}
	})
}
