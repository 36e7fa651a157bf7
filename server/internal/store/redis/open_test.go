package redis

import (
	"fmt"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"fortyrace/internal/freeport"
	"fortyrace/server/internal/store"
	"fortyrace/server/internal/store/redistest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func open(t testing.TB, url string) *Store {
	t.Helper()
	s, err := Open(t.Context(), Options{URL: url})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

// refused wants one line with the advice in it, and no password.
func refused(t *testing.T, url, advice string) {
	t.Helper()
	s, err := Open(t.Context(), Options{URL: url})
	if err == nil {
		s.Close()
		t.Fatalf("%s was opened", url)
	}
	if text := err.Error(); !strings.Contains(text, advice) || strings.Contains(text, "\n") || strings.Contains(text, "secret") {
		t.Errorf("%s: got %q, want %q", url, text, advice)
	}
}

// step is the append of a log's nth record.
func step(log string, n int) store.Append {
	return store.Append{Log: log, Topic: log, Head: store.Head{Len: n - 1, ID: uint64(n - 1)}, Record: store.Record{ID: uint64(n), Data: []byte("move")}}
}

func try(t testing.TB, s *Store, a store.Append) store.Result {
	return s.Append(t.Context(), []store.Append{a})[0]
}

// serves shows that one server's append is stored and reaches another.
func serves(t *testing.T, url string) {
	t.Helper()
	a, b := open(t, url), open(t, url)
	heard := listen(t, b, "room")
	if result := try(t, a, step("room", 1)); result.Outcome != store.Stored {
		t.Fatalf("%+v", result)
	}
	redistest.Await(t, "a hint", func() bool { return heard.Load() > 0 })
}

func TestURLsAreReadAsPeopleWriteThem(t *testing.T) {
	for url, want := range map[string]string{
		" REDIS://localhost/ ":                                   "standalone [localhost:6379] 0 user= password= master= sentinel= tls=false",
		"rediss://ann:p%40ss@[::1]:7/3":                          "standalone [[::1]:7] 3 user=ann password=p@ss master= sentinel= tls=true",
		"redis://:a@b/c?d#e%+@[::1]":                             "standalone [[::1]:6379] 0 user= password=a@b/c?d#e%+ master= sentinel= tls=false",
		"redis://pass@h":                                         "standalone [h:6379] 0 user= password=pass master= sentinel= tls=false",
		"rediss+cluster://a:1,b":                                 "cluster [a:1 b:6379] 0 user= password= master= sentinel= tls=true",
		"redis+sentinel://:p@a,b:2/main/4?sentinel_password=q@r": "sentinel [a:26379 b:2] 4 user= password=p master=main sentinel=q@r tls=false",
	} {
		u, err := parseURL(url, "")
		if err != nil {
			t.Fatalf("%s: %v", url, err)
		}
		got := fmt.Sprintf("%s %v %d user=%s password=%s master=%s sentinel=%s tls=%t", u.mode, u.Addrs, u.DB, u.Username, u.Password, u.MasterName, u.SentinelPassword, u.TLSConfig != nil)
		if got != want {
			t.Errorf("%s: %s", url, got)
		}
	}
}

func TestABadURLIsExplainedWithoutItsPassword(t *testing.T) {
	at := "127.0.0.1:" + freeport.For(t)
	for url, advice := range map[string]string{
		at:                                   "must start with redis://",
		"http://:secret@" + at:               "must start with redis://",
		"redis://ann:secret":                 "HOST:PORT",
		"redis://" + at + "," + at:           "several addresses",
		"redis://" + at + "/secret":          "database number",
		"redis://" + at + "?password=secret": "options",
		"redis://" + at + "?ca=x":            "rediss",
		"rediss://" + at + "?ca=missing":     "ca file",
		"redis://" + at + "?prefix={a}":      "must not contain",
		"redis+sentinel://:secret@" + at:     "name the master",
		"redis+cluster://" + at + "/1":       "only database 0",

		"redis://:secret@" + at:                    "check that it is running",
		"redis+sentinel://:secret@" + at + "/main": "check that it is running",
		"redis+cluster://:secret@" + at:            "check that it is running",
	} {
		refused(t, url, advice)
	}
}

func TestTheWrongModeIsNamed(t *testing.T) {
	t.Parallel()
	refused(t, "redis+cluster://"+redistest.Start(t).Addr, "start its URL with redis://")
	refused(t, redistest.Start(t, "cluster-enabled yes").URL, "start its URL with redis+cluster://")
	group := redistest.StartSentinel(t)
	refused(t, group.Sentinel.URL, "start its URL with redis+sentinel://")
	refused(t, group.Nodes[1].URL, "the master's address")
	refused(t, group.URL+"typo", "master's name")
}

func TestPasswordsAndUsersWithTheDocumentedRightsWork(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t, "requirepass secret",
		"user ann on >secret2 ~a:* &a:* +@all -@dangerous +info", "user deaf on >secret3 ~* resetchannels +@all")
	serves(t, "redis://:secret@"+server.Addr+"/2")
	serves(t, "redis://ann:secret2@"+server.Addr+"?prefix=a:")
	refused(t, server.URL, "check the user and password")
	refused(t, "redis://ann:secret@"+server.Addr, "check the user and password")
	refused(t, "redis://ann:secret2@"+server.Addr, "~fortyrace:*")
	refused(t, "redis://deaf:secret3@"+server.Addr, "&fortyrace:*")
}

func TestSentinelAndClusterTakePasswords(t *testing.T) {
	t.Parallel()
	user := []any{"ACL", "SETUSER", "ann", "on", ">secret", "~fortyrace:*", "&fortyrace:*", "+@all", "-@dangerous", "+info"}
	group := redistest.StartSentinel(t)
	group.Nodes[0].Do(user...)
	group.Sentinel.Do("ACL", "SETUSER", "default", "resetpass", ">secret2")
	url := strings.Replace(group.URL, "://", "://ann:secret@", 1)
	refused(t, url, "check the user and password")
	serves(t, url+"?sentinel_password=secret2")

	nodes := redistest.StartCluster(t)
	for _, node := range nodes.Nodes {
		node.Do(user...)
		node.Do("ACL", "SETUSER", "default", "off")
	}
	refused(t, nodes.URL, "check the user and password")
	serves(t, strings.Replace(nodes.URL, "://", "://ann:secret@", 1))
}

func TestANewerFormatIsRefused(t *testing.T) {
	server := redistest.Start(t)
	server.Do("SET", "fortyrace:format", store.Format+1)
	refused(t, server.URL, "run a newer fortyrace")
}

func TestAnOlderFormatStaysUntilItIsRaised(t *testing.T) {
	server := redistest.Start(t)
	server.Do("SET", "fortyrace:format", 1)
	s := open(t, server.URL)
	if format, err := s.Format(t.Context()); format != 1 || err != nil {
		t.Fatalf("after opening: format %d, %v", format, err)
	}
	if err := s.SetFormat(t.Context(), 2); err != nil || server.Do("GET", "fortyrace:format") != "2" {
		t.Fatalf("the marker was not raised: %v", err)
	}
}

func TestANewStoreOpensOnAFullRedis(t *testing.T) {
	server := redistest.Start(t)
	server.Do("CONFIG", "SET", "maxmemory", "1")
	s := open(t, server.URL)
	if format, err := s.Format(t.Context()); format != store.Format || err != nil {
		t.Fatalf("format %d, %v", format, err)
	}
	server.Do("CONFIG", "SET", "maxmemory", "0")
	if err := s.SetFormat(t.Context(), 1); err != nil || server.Do("GET", "fortyrace:format") != fmt.Sprint(store.Format) {
		t.Fatalf("the store was not marked as new: %v", err)
	}
}

func TestWarningsNameEachUnsafeSetting(t *testing.T) {
	safe := redistest.Start(t)
	s := open(t, safe.URL)
	if got := s.Warnings(t.Context()); len(got) != 0 {
		t.Errorf("safe settings: %q", got)
	}
	safe.Do("ACL", "SETUSER", "default", "-info")
	if got := fmt.Sprint(s.Warnings(t.Context())); !strings.Contains(got, "could not be read") {
		t.Errorf("hidden settings: %s", got)
	}
	got := open(t, redistest.Start(t, "appendonly no", "maxmemory-policy volatile-lru").URL).Warnings(t.Context())
	if len(got) != 2 || !strings.Contains(got[0], "appendonly yes") || !strings.Contains(got[1], "volatile-lru") {
		t.Errorf("unsafe settings: %q", got)
	}
}
