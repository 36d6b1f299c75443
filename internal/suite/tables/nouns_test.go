package tables

import "testing"

func TestSameTable(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"app.Categories", "category"}: true, {"status", "statuses"}: true, {"people", "person"}: true, {"OrderItem", "order_items"}: true,
		{`{{ scoped "tunes" }}`, "tune"}: true, {"${prefix}users", "user"}: true, {"{{users}}", "user"}: true, {"{{ .A }}", "{{ .B }}"}: false,
		{"news", "new"}: false, {"cares", "car"}: false, {"address", "addres"}: false,
	} {
		if SameTable(pair[0], pair[1]) != want {
			t.Errorf("%q: want %v", pair, want)
		}
	}
}
