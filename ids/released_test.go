package ids_test

import (
	"testing"

	"github.com/idlint/idlint/ids"
	"github.com/idlint/idlint/ids/apikey"
	"github.com/idlint/idlint/ids/requestid"
)

func reread[T ids.ID[T]](text string) (string, error) {
	id, err := ids.Parse[T](text)
	return id.String(), err
}

func rereadRequestID(text string) (string, error) {
	id, err := requestid.Parse(text)
	return id.String(), err
}

// These values are as release 92ebc5d minted them. Users' databases hold their like, so never edit them.
func TestReleasedValuesStillParse(t *testing.T) {
	for text, read := range map[string]func(string) (string, error){
		"ord_01mbbc68rjeg79k6acbwv427rj":           reread[ids.TypeID[order]],
		"ord_01MBBC68RJ144DPF1PTBTA4R59":           reread[ids.ULID[order]],
		"ord_e5YuaYGI8Az-lW-Q--zdg":                reread[ids.Nanoid[order]],
		"ord_fcfa3cb1-25d3-4127-9651-b5bd55cd0327": reread[ids.UUIDv4[order]],
		"ord_01a2d6c3-2312-740f-b5df-4138bdbac9ab": reread[ids.UUIDv7[order]],
		"ord:eu:a1":                                 reread[ids.Compound[order]],
		"req_euw-01a2d6c32312-894f0655d8f2bcd4":     rereadRequestID,
		"req_ams-prd-01a2d6c32312-5217c6e1ae256d9f": rereadRequestID,
	} {
		if got, err := read(text); err != nil || got != text {
			t.Errorf("%s reads as %q, %v", text, got, err)
		}
	}
	const stored = "013d63f1a62c3a9e3a2dc6b69638c2ea6acdb2c8afb2536c5d67af946d2275a8"
	key, err := apikey.Parse("shop", "shop_test_LAy0L9SQgmhFQHKm2iWuY4vRUERvDZ5buUQ96IxAgNu")
	if err != nil || key.Hash() != stored {
		t.Errorf("the key has the hash %q, %v; want %q", key.Hash(), err, stored)
	}
}
