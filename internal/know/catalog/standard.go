package catalog

const (
	splitters = "Split SplitN SplitAfter SplitAfterN SplitSeq SplitAfterSeq Cut"
	searchers = "Contains ContainsAny ContainsRune Count HasPrefix HasSuffix Index IndexAny IndexByte IndexRune " +
		"LastIndex LastIndexAny LastIndexByte"
	randomNumbers = "Int Int31 Int31n Int63 Int63n Intn Uint32 Uint64 Float32 Float64 " +
		"Rand.Int Rand.Int31 Rand.Int31n Rand.Int63 Rand.Int63n Rand.Intn Rand.Uint32 Rand.Uint64 Rand.Float32 Rand.Float64 " +
		"Source.Int63 Source64.Uint64"
	randomNumbersV2 = "Int Int32 Int32N Int64 Int64N IntN N Uint Uint32 Uint32N Uint64 Uint64N UintN Float32 Float64 " +
		"Rand.Int Rand.Int32 Rand.Int32N Rand.Int64 Rand.Int64N Rand.IntN Rand.Uint Rand.Uint32 Rand.Uint32N " +
		"Rand.Uint64 Rand.Uint64N Rand.UintN Rand.Float32 Rand.Float64 Source.Uint64 PCG.Uint64 ChaCha8.Uint64"
)

var standardLibrary = []Library{
	{[]string{"strings", "bytes"}, []Row{
		{"TrimSpace Clone ToValidUTF8", Pass{0}},
		{"ToLower", Recase{Lower: true}},
		{"ToUpper", Recase{}},
		{"Replace ReplaceAll", Replace{0, 1, 2}},
		{"Join", JoinSlice{}},
		{splitters, Cut{Split, 0, 1}},
		{"Fields FieldsFunc FieldsSeq FieldsFuncSeq", Cut{Split, 0, None}},
		{searchers, Cut{Probe, 0, 1}},
		{"TrimPrefix CutPrefix", Cut{TrimPrefix, 0, 1}},
		{"TrimSuffix CutSuffix Trim TrimLeft TrimRight", Cut{Trim, 0, 1}},
	}},
	{[]string{"strings"}, []Row{
		{"Builder.Write Builder.WriteString Builder.WriteByte Builder.WriteRune", Append{Receiver, 0}},
		{"Compare", Compare{}},
		{"Replacer.Replace", ReplacePairs{}},
	}},
	{[]string{"bytes"}, []Row{
		{"Buffer.Write Buffer.WriteString Buffer.WriteByte Buffer.WriteRune", Append{Receiver, 0}},
		{"Buffer.Bytes", Pass{Receiver}},
		{"Compare", Compare{}},
	}},
	{[]string{"fmt"}, []Row{
		{"Sprintf", Format{0}},
		{"Sprint", Concat{}},
		{"Fprintf", Format{1}},
		{"Fprintf", Append{0, 1}},
		{"Sscanf Sscan Sscanln", Cut{Split, 0, None}},
	}},
	{[]string{"strconv"}, []Row{
		{"Itoa FormatInt FormatUint", Pass{0}},
		{"FormatFloat", Digest{0}},
		{"Atoi ParseInt ParseUint", Pass{0}},
		{"Atoi ParseInt ParseUint ParseFloat", Cut{Unpack, 0, None}},
	}},
	{[]string{"regexp"}, []Row{
		{"Regexp.FindSubmatch Regexp.FindSubmatchIndex Regexp.FindAllSubmatch Regexp.FindStringSubmatch " +
			"Regexp.FindStringSubmatchIndex Regexp.FindAllStringSubmatch Regexp.FindAllStringSubmatchIndex Regexp.Split",
			Cut{Split, 0, None}},
		{"Regexp.Find Regexp.FindString Regexp.FindStringIndex Regexp.FindAllString", Cut{Probe, 0, None}},
		{"Regexp.ReplaceAllString Regexp.ReplaceAllLiteralString", Replace{0, None, 1}},
	}},
	{[]string{"encoding/hex"}, []Row{
		{"EncodeToString", Pass{0}},
		{"Encode", Fill{0, 1}},
		{"DecodeString", Cut{Unpack, 0, None}},
		{"Decode", Cut{Unpack, 1, None}},
	}},
	{[]string{"encoding/base32", "encoding/base64"}, []Row{
		{"Encoding.EncodeToString", Pass{0}},
		{"Encoding.Encode", Fill{0, 1}},
		{"Encoding.DecodeString", Cut{Unpack, 0, None}},
		{"Encoding.Decode", Cut{Unpack, 1, None}},
	}},
	{[]string{"encoding/binary"}, []Row{
		{"bigEndian.PutUint32 bigEndian.PutUint64 littleEndian.PutUint32 littleEndian.PutUint64", Fill{0, 1}},
		{"bigEndian.Uint32 bigEndian.Uint64 littleEndian.Uint32 littleEndian.Uint64", Digest{0}},
		{"Read", Fill{2, 0}},
	}},
	{[]string{"encoding/json"}, []Row{{"Marshal MarshalIndent Encoder.Encode", EncodeJSON{0}}}},
	{[]string{"encoding/csv"}, []Row{{"Writer.Write Writer.WriteAll", WriteRow{}}}},
	{[]string{"html/template"}, []Row{{"Template.Parse", ParseHTML{}}}},
	{[]string{"crypto/md5", "crypto/sha1"}, []Row{{"Sum", Digest{0}}}},
	{[]string{"crypto/sha256"}, []Row{{"Sum256 Sum224", Digest{0}}}},
	{[]string{"crypto/sha512"}, []Row{{"Sum512", Digest{0}}}},
	{[]string{"crypto/rand"}, []Row{{"Text Int Reader", Random{}}, {"Read", Fill{0, None}}}},
	{[]string{"math/rand"}, []Row{{randomNumbers, Random{}}, {"Read Rand.Read", Fill{0, None}}, {"NewSource", Seeded}, {"New", Wrapping}}},
	{[]string{"math/rand/v2"}, []Row{{randomNumbersV2, Random{}}, {"NewPCG NewChaCha8", Seeded}, {"New", Wrapping}}},
	{[]string{"math/big"}, []Row{{"Int.Int64 Int.Uint64 Int.Text", Digest{Receiver}}}},
	{[]string{"os", "syscall"}, []Row{{"Exit", Exit{}}}},
	{[]string{"os"}, []Row{{"Mkdir MkdirAll MkdirTemp Create CreateTemp WriteFile Open OpenFile Chmod Rename Remove RemoveAll Stat", FilePath{}}}},
	{[]string{"runtime"}, []Row{{"Goexit", Exit{}}}},
	{[]string{"io"}, []Row{{"ReadFull", Fill{1, 0}}}},
	{[]string{"time"}, []Row{
		{"Now", Clock{}},
		{"Unix UnixMilli UnixMicro", Digest{0}},
		{"Time.Unix Time.UnixMilli Time.UnixMicro Time.UnixNano Time.Nanosecond Time.UTC Time.Local Time.In Time.Add", Digest{Receiver}},
		{"Time.Truncate Time.Round", Coarsen{}},
		{"Time.Format", FormatTime{}},
	}},
	{[]string{"cmp"}, []Row{{"Compare Less", Compare{}}, {"Or", Pass{0}}}},
	{[]string{"sort"}, []Row{{"Strings Sort Stable", Sort{}}, {"Reverse", Pass{0}}}},
	{[]string{"slices"}, []Row{{"Sort Sorted Min Max SortFunc SortStableFunc", Sort{}}, {"Clone Values", Pass{0}}}},
	{[]string{"net/textproto"}, []Row{{"CanonicalMIMEHeaderKey", Pass{0}}}},
	{[]string{"database/sql"}, []Row{{"Named", Pass{1}}}},
	{[]string{"path"}, []Row{{"Join", Concat{"/"}}, {"Clean", Pass{0}}}},
	{[]string{"path/filepath"}, []Row{{"Join", FilePath{}}}},
	{[]string{"context"}, []Row{{"WithValue", Store{1, 2}}, {"Context.Value", Load{Key: 0}}}},
	{[]string{"net/url"}, []Row{
		{"JoinPath", Concat{"/"}},
		{"Parse PathEscape QueryEscape", Pass{0}},
		{"Values.Encode", Pass{Receiver}},
		{"Values.Set Values.Add", SetQuery{}},
		{"Values.Get Values", QueryValue{}},
	}},
	{[]string{"net/http"}, []Row{
		{"ServeMux", RouterType{}},
		{"CanonicalHeaderKey", Pass{0}},
		{"Handle HandleFunc", Route{Syntax: Braces, Template: 0, Router: None}},
		{"ServeMux.Handle ServeMux.HandleFunc", routeAt(Braces, 0)},
		{"StripPrefix", StripPrefix{}},
		{"Request.PathValue", PathParam{0}},
		{"Request.FormValue Request.PostFormValue", QueryValue{}},
		{"Redirect", Redirect{2}},
		{"RedirectHandler", Redirect{0}},
		{"Header Header.Get Header.Values", GetHeader{0, Either}},
		{"Header.Set Header.Add", SetHeader{0, 1, Either}},
		{"Get Head Post PostForm Client.Get Client.Head Client.Post Client.PostForm", Fetch{0}},
		{"NewRequest", Fetch{1}},
		{"NewRequestWithContext", Fetch{2}},
	}},
}
