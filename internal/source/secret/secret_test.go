package secret

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestASecretIsMaskedWhateverItIsCalled(t *testing.T) {
	for _, c := range []struct{ name, value, quoted string }{
		{"TOKEN_PROD", "prod-hush-hush", ""},
		{"SECRET_KEY_BASE", "abcdefghijklmnop", ""},
		{"API_KEY_2", "hunter2", ""},
		{"SHOP", "correct-horse-battery-staple", ""},
		{"SHOP", "Winter2024!", ""},
		{"REGION", "f81d4fae-7dec-11d0-a765-00a0c91e6bf6", ""},
		{"CLOUD", "/Kq8xYz2LmN4pQr7StUv9Wx1", ""},
		{"DB", "Server=db;User Id=sa;Password=hush-hush;", "hush-hush"},
		{"DB", "host=db password='two words' user=app", "two words"},
		{"DB", "app:hush4me@tcp(db:3306)/shop", "hush4me"},
		{"DB", "scott/tiger99@db", "tiger99"},
		{"DB", "postgres://app:p%40ss%2Fword@db/shop", "p@ss/word"},
		{"DB", "postgres://app:p%40ss%2Fword@db/shop", "p%40ss%2fword"},
		{"DB", "postgres://app:p#ss/w?rd@db/shop", "p%23ss%2Fw%3Frd"},
		{"HOOK", "https://h.example/services/T01/xoxb-12-hush/send", "xoxb-12-hush"},
		{"REPO", "https://deploy-hush-77x@h.example/a.git", "deploy-hush-77x"},
		{"HEADERS", `{"Authorization": "Bearer ntn-hush-hush", "Version": "2022"}`, "ntn-hush-hush"},
		{"PASSWORD", "密码 是\"秘密\"", `\u5bc6\u7801+是\"秘密\"`},
	} {
		if c.quoted == "" {
			c.quoted = c.value
		}
		var configured, inherited Set
		configured.Add(c.name, c.value)
		inherited.AddInherited([]string{c.name + "=" + c.value})
		for _, mask := range []func(string) string{configured.InData, configured.InMessage, inherited.InData} {
			if got := mask("use " + c.quoted + " now"); got != "use *** now" {
				t.Errorf("%s=%s: %s", c.name, c.value, got)
			}
		}
	}
}

func TestOrdinaryValuesStayInData(t *testing.T) {
	for name, value := range map[string]string{
		"REGION": "us-east-1", "DB_PASSWORD": "postgres", "BASE_URL": "https://api.example.com/v1", "DATA": "/var/lib/shop", "MAX_BYTES": "1048576",
		"S3_BUCKET": "my-company-assets", "STAGE": "production", "MODEL": "gpt-4o-mini", "TOOLSETS": "repos,issues,pull_requests", "TERM": "xterm-256color",
	} {
		var s Set
		if s.Add(name, value); s.InData(value) != value {
			t.Errorf("%s=%s is masked", name, value)
		}
	}
}

func TestArguments(t *testing.T) {
	for command, want := range map[string]string{
		"npx|-y|@scope/token-server@1.2.0-beta.1|.|--port|80|--read-only":               "",
		"uvx|--from|git+https://h.example/a/b@v1.2|server[cli]==0.3|--region|us-east-1": "",
		"docker|run|-it|--rm|-p|80:80|-e|API_KEY_2|-v|/a:/b|ghcr.io/a/b:latest|stdio":   "",
		"python3.12|-m|shop.server|--toolsets=repos,issues|--db|sqlite:///data/shop.db": "",
		"npx|context7-mcp|--transport|stdio":                                            "",
		"sh|-c|cd shop":                                                                 "",
		"x|app:pw@tcp(db:3306)/shop":                                                    "app:pw@tcp(db:3306)/shop",
		"mysql|-pSECRET|-port|1":                                                        "SECRET",
		"x|--user|a:b":                                                                  "a:b",
		"x|scott/pw@db":                                                                 "scott/pw@db",
		"x|scott/pw@10.0.0.1:1521/orcl":                                                 "scott/pw@10.0.0.1:1521/orcl",
		"x|ghp_a1B2c3D4e5F6g7H8":                                                        "ghp_a1B2c3D4e5F6g7H8",
		"npx|server|db|app|hunter2":                                                     "hunter2",
		"java|-Ddb.pass=word|--what=Pa$$word":                                           "word Pa$$word",
		"x|--header|X-Shop:abc|-e|WHAT=abc|f81d4fae-7dec-11d0-a765-00a0c91e6bf6":        "abc abc f81d4fae-7dec-11d0-a765-00a0c91e6bf6",
		"npx|-y|db-server|-u|app|-p|butterfly":                                          "butterfly",
		"x|-P|butterfly|-k=daisy|-p|./project|-p|8080":                                  "butterfly daisy",
		"npx|-y|-p|typescript|-p|shop-server|shop|-p|butterfly":                         "butterfly",
		"cargo|run|-p|shop-server":                                                      "",
		"sh|-c|run -p butterfly":                                                        "run -p butterfly",
		"sh|-c|run -pword":                                                              "run -pword",
	} {
		var secrets []string
		for _, argument := range Arguments(strings.Split(command, "|")) {
			if !argument.Harmless(argument.Value) {
				secrets = append(secrets, argument.Value)
			}
		}
		if got := strings.Join(secrets, " "); got != want {
			t.Errorf("%s: the secrets are %q, want %q", command, got, want)
		}
	}
}

func FuzzMaskedJSONStaysJSON(f *testing.F) {
	f.Add("hush\"hush\\1", "a hush\"hush\\1 b")
	f.Add("n1-hush-hush", "\n1-hush-hush")
	f.Add("a://b:c%40d4567@e?f=g", "c@d4567")
	f.Fuzz(func(t *testing.T, value, text string) {
		var s Set
		s.Add("TOKEN", value)
		s.AddCommand([]string{"x", value})
		quoted, _ := json.Marshal([]string{text, value})
		if masked := s.InListing(string(quoted), func(string) bool { return false }); !json.Valid([]byte(masked)) {
			t.Errorf("%s became %s", quoted, masked)
		}
	})
}

func TestIdentitiesStayInResultsAndOutOfSnapshots(t *testing.T) {
	const tenant = "f81d4fae-7dec-11d0-a765-00a0c91e6bf6"
	for name, value := range map[string]string{
		"JIRA_USERNAME": "ann@example.com", "SLACK_TEAM_ID": "T04K8X2M9QZ", "AZURE_TENANT_ID": tenant,
		"DB_HOST": "db-1a2b3c4d5e6f.rds.example.com", "JIRA": "acme-corp-eu2.example.net", "NOTIFY": "ops2@example.com",
		"AUTH_EMAIL": "bob77@example.com", "GCP_PROJECT": "shop-4f8a9b2c1d3e", "BOARD_ID": "5f4dcc3b5aa765d61d8327deb882cf99",
	} {
		var s Set
		s.Add("AUTHORITY", "https://login.example.com/"+tenant+"/v2.0")
		s.Add(name, value)
		if s.InData(value) != value || s.InFailure(value) != value {
			t.Errorf("%s=%s is masked in a result", name, value)
		}
		if got := s.InListing(`["`+value+`"]`, func(string) bool { return false }); got != `["***"]` {
			t.Errorf("%s reaches a snapshot as %s", name, got)
		}
	}
	for name, value := range map[string]string{
		"SESSION_ID": tenant, "API_USER": "sk4f9a8b7c6d5e4f3a2b1c0d9e", "PASSWORD": "me@home.now",
	} {
		var s Set
		s.Add(name, value)
		if s.InData(value) != Masked {
			t.Errorf("%s=%s is shown", name, value)
		}
	}
}

func TestNoPartOfAWordIsMasked(t *testing.T) {
	var s Set
	s.Add("PASSWORD", "hunter22")
	s.Add("USERNAME", "ann@example.com")
	s.Add("TOKEN", "4f9a8b7c6d5e4f3a2b1c")
	for text, want := range map[string]string{
		"hunter222 xhunter22 joann@example.com": "hunter222 xhunter22 joann@example.com",
		`a%20hunter22 \nhunter22 -phunter22`:    `a%20*** \n*** -p***`,
		"密码是hunter22请保密":                        "密码是***请保密",
		"get_4f9a8b7c6d5e4f3a2b1c":              "get_***",
		"/bot4f9a8b7c6d5e4f3a2b1c/send":         "/***/send",
	} {
		if got := s.InMessage(text); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAPasswordThatIsAWordIsMaskedOnlyAsAPassword(t *testing.T) {
	var fromEnv, fromURL, fromFlag Set
	fromEnv.Add("PGPASSWORD", "sunshine")
	fromURL.Add("DATABASE_URL", "mysql://root:sunshine@other/y")
	fromFlag.AddCommand([]string{"server", "-p", "sunshine"})
	for _, s := range []*Set{&fromEnv, &fromURL, &fromFlag} {
		for _, form := range []string{
			"postgres://app:#@db/x", "redis://:#@db", "app:#@tcp(db)/x", "host=db password=# user=app", "PGPASSWORD=#",
			`{"password": "#"}`, "Password: #", "mysql -p#", "x -p #", "x --password #", "curl -u app:# host",
			"CREATE USER a PASSWORD '#'", "IDENTIFIED BY '#'", "<password>#</password>", "the password is #.", "密码：#",
		} {
			got := s.InData(strings.Replace(form, "#", "sunshine", 1))
			if got != strings.Replace(form, "#", Masked, 1) {
				t.Errorf("got %s", got)
			}
		}
		for _, plain := range []string{"sunshine", "a day of sunshine", "weather: sunshine", "sunshine@example.com"} {
			if got := s.InData(plain); got != plain {
				t.Errorf("%s became %s", plain, got)
			}
		}
		const form = `{"sky":["sunshine"],"pwd":"#","password":{"default":"#"},"env":[{"name":"DB_PASS","value":"#"}]}`
		got := s.InListing(strings.ReplaceAll(form, "#", "sunshine"), func(string) bool { return true })
		if got != strings.ReplaceAll(form, "#", Masked) {
			t.Errorf("got %s", got)
		}
	}
}

func TestAResultSaysWhenItWasMasked(t *testing.T) {
	var s Set
	s.Add("TOKEN", "hush-hush-77")
	const clean = `{"z":1.0,"content":[{"type":"text","text":"fine"}]}`
	if got := string(s.InResult([]byte(clean), false)); got != clean {
		t.Errorf("got %s", got)
	}
	got := string(s.InResult([]byte(strings.Replace(clean, "fine", "hush-hush-77", 1)), false))
	if !strings.Contains(got, `{"type":"text","text":"***"},{"type":"text","text":"[toolcrib replaced a credential`) {
		t.Errorf("got %s", got)
	}
}
