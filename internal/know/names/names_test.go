package names_test

import (
	"strings"
	"testing"

	"github.com/idlint/idlint/internal/know/names"
)

func TestWords(t *testing.T) {
	for name, want := range map[string]string{
		"":                    "",
		"ID":                  "id",
		"userID":              "user id",
		"userIDs":             "user ids",
		"parseHTTPRequestID":  "parse http request id",
		"UUID_PREFIX_PLAN":    "uuid prefix plan",
		"ssh-keys":            "ssh keys",
		"Organization member": "organization member",
		"readerUUID":          "reader uuid",
		"s3URL":               "s3 url",
		"größeID":             "größe id",
	} {
		if got := strings.Join(names.Of(name), " "); got != want {
			t.Errorf("Of(%q) = %q, want %q", name, got, want)
		}
	}
}

// FuzzWords holds that splitting loses no letter or digit and makes no empty word.
func FuzzWords(f *testing.F) {
	for _, seed := range []string{"parseHTTPRequestID", "__a__B_", "IDsOfUsers", "ǅx9"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, name string) {
		words := names.Of(name)
		if joined := strings.Join(words, ""); joined != names.Key(name) || strings.Contains(" "+strings.Join(words, " ")+" ", "  ") && len(words) > 0 {
			t.Errorf("Of(%q) = %q", name, words)
		}
	})
}

func TestMeanings(t *testing.T) {
	for _, test := range []struct {
		meaning string
		is      func(names.Name) bool
		yes, no string
	}{
		{"an ID", names.Name.IsID, "ID userID order_id NewOrderID", "paid valid userIDs uuid"},
		{"a record ID", names.Name.IsRecordID, "id feedID", "externalID clientID ssh_key_id uid"},
		{"a request ID", names.Name.IsRequestID, "requestID reqId correlation_id GetRequestId", "pullRequestID requestIDs"},
		{"a secret", names.Name.IsSecret, "resetToken APIKey TOTPSecret password", "tokenID lockToken NextPageToken key"},
		{"a link", names.Name.IsLink, "URL avatarUrl href ShareLink", "curl urls linked"},
	} {
		for name := range strings.FieldsSeq(test.yes) {
			if !test.is(names.Of(name)) {
				t.Errorf("%s is not taken for %s", name, test.meaning)
			}
		}
		for name := range strings.FieldsSeq(test.no) {
			if test.is(names.Of(name)) {
				t.Errorf("%s is taken for %s", name, test.meaning)
			}
		}
	}
}

func TestEntities(t *testing.T) {
	for name, want := range map[string]string{
		"CreateUsageRecordParams": "CreateUsageRecordParams UsageRecord Usage",
		"NewOrgID":                "NewOrg Org",
		"InsertParams":            "InsertParams Params ",
	} {
		if got := strings.Join(names.Of(name).Entities(), " "); got != want {
			t.Errorf("the entities of %s are %q, want %q", name, got, want)
		}
	}
}

func TestRelatedAndAbbreviates(t *testing.T) {
	for _, test := range []struct {
		a, b                 string
		related, abbreviates bool
	}{
		{"Org", "Organization", true, true},
		{"OrgMem", "Organization member", true, true},
		{"RouteStop", "RouteTariff", true, false},
		{"Category", "Categories", true, true},
		{"Invoice", "Invitation", false, false},
		{"PlanA", "Account", false, false},
	} {
		for _, pair := range [][2]string{{test.a, test.b}, {test.b, test.a}} {
			if related, abbreviates := names.Related(pair[0], pair[1]), names.Abbreviates(pair[0], pair[1]); related != test.related || abbreviates != test.abbreviates {
				t.Errorf("%v: related %t and abbreviates %t, want %t and %t", pair, related, abbreviates, test.related, test.abbreviates)
			}
		}
	}
}

func TestSettingsAndSenders(t *testing.T) {
	for name, want := range map[string]bool{
		"RequestIDHeader": true, "HEADER_X_REQUEST_ID": true, "CorrelationIDConfig.HeaderName": true,
		"RequestIDConfig.TenantHeader": false, "RequestID": false, "Header": false,
	} {
		if got := names.Of(name).IsRequestIDHeader(); got != want {
			t.Errorf("IsRequestIDHeader(%s) = %v", name, got)
		}
	}
	for name, want := range map[string]bool{"JSON": true, "SendJSON": true, "WriteJson": true, "BindJSON": false, "Send": false} {
		if got := names.Of(name).SendsJSON(); got != want {
			t.Errorf("SendsJSON(%s) = %v", name, got)
		}
	}
}
