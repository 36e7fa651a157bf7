package main

import (
	"encoding/json"
	"os"
	"strings"
	"testing"
)

const wonRecord = "../../engine/testdata/won/lower-48.txt"

// typed runs a command line, whose arguments are parted by spaces, with _ for a space in one.
func typed(t *testing.T, line, input string) (code int, out, errs string) {
	t.Helper()
	args := strings.Fields(line)
	for i := range args {
		args[i] = strings.ReplaceAll(args[i], "_", " ")
	}
	var stdout, stderr strings.Builder
	code = run(t.Context(), console{strings.NewReader(input), &stdout, &stderr}, args)
	return code, stdout.String(), stderr.String()
}

func TestCommandsAnswerWithTheRightWordsAndExitCode(t *testing.T) {
	const rules = "decks=1_columns=4_rows=1_passes=1_build=any_takeback=no"
	const head = "variant: forty-and-eight\nseed: 83\nmoves:\n"
	for _, c := range []struct {
		line, input string
		code        int
		out, errs   string
	}{
		{line: "--version", out: "fortyrace "},
		{line: "--help", out: "fortyrace verify game.txt"},
		{line: "help solve", out: "--memory MB"},
		{line: "verfy x", code: 2, errs: `did you mean "verify"?`},
		{line: "deal --sede 1", code: 2, errs: "did you mean --seed?"},
		{line: "deal", code: 2, errs: "like --seed 12345"},
		{line: "deal --seed", code: 2, errs: "--seed needs a value"},
		{line: "deal --seed 1 --variant forty thieves", code: 2, errs: "in quotes"},
		{line: "deal --seed 1 --variant fourty-nine", code: 2, errs: "did you mean forty-nine?"},
		{line: "deal —seed #0 --variant=Forty_and_Eight", out: "t1     3H KS KH 5C TS\n"},
		{line: "deal --seed 1 --variant custom", code: 2, errs: "needs rules"},
		{line: "deal --seed 1 --variant custom --rules " + rules, out: "Custom, deal 1"},
		{line: "verify " + wonRecord, out: "Valid and won: 104 of 104"},
		{line: "verify - --json", input: head + "t2-f t2-f undo", out: `{"valid":true,"moves":3,"home":1,"won":false}`},
		{line: "verify --json -", input: head + "draw t9-f", code: 1, out: `{"valid":false,"at":2,"reason":"there is no column 9`},
		{line: "verify -", input: head + "darw", code: 2, errs: "standard input: line 4:"},
		{line: "verify missing.txt", code: 2, errs: "missing.txt"},
		{line: "verify", code: 2, errs: "name one record"},
		{line: "solve --seed 1 --timeout 2", code: 2, errs: "like 2s"},
		{line: "solve --seed 1 --memory 1", code: 2, errs: "--memory must be"},
		{line: "solve --seed 1 --player best", code: 2, errs: "easy, medium or hard"},
		{line: "solve --seeds 9-1", code: 2, errs: "like 1-1000"},
		{line: "solve --seed 1 --timeout 1ns", code: 1, errs: "no win found in 1ns"},
		{line: "solve --seeds 1–3 --timeout 1ns", out: "won 0 of 3"},
		{line: "solve --all --seed 1", code: 2, errs: "--all needs --seeds"},
		{line: "solve --all --seeds 1-2 --variant maria", code: 2, errs: "takes no --seed, --variant"},
		{line: "solve --all --seeds 1-2 --timeout 1ns", out: "Eighty Thieves, seeds 1-2: won 0 of 2"},
		{line: "solve --all --seeds 33 --player easy --json", out: `"busy-aces": 1,`, errs: "Maria, seeds 33-33: won 0 of 1"},
		{line: "solve --brief --seeds 18446744073709551615", out: " of 1 "},
	} {
		code, out, errs := typed(t, c.line, c.input)
		if code != c.code || !strings.Contains(out, c.out) || !strings.Contains(errs, c.errs) || c.out == "" && out != "" || c.errs == "" && errs != "" {
			t.Errorf("%s: exit %d\n%s%s", c.line, code, out, errs)
		}
	}
}

func TestDealPrintsTheGoldenLayoutAsJSON(t *testing.T) {
	golden, err := os.ReadFile("../../engine/testdata/deals.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	_, out, _ := typed(t, "deal --json --seed 12345", "")
	if want := `{"variant":"forty-and-eight","seed":"12345",` + strings.TrimPrefix(out, "{"); out == "" || !strings.Contains(string(golden), want) {
		t.Errorf("printed %s", out)
	}
}

func TestSolvePrintsARecordThatVerifiesAsWon(t *testing.T) {
	_, record, errs := typed(t, "solve --variant lower-48 --seed 23 --timeout 0s", "")
	if _, out, _ := typed(t, "verify - --json", record); !strings.Contains(out, `"won":true`) {
		t.Errorf("%s%s%s", record, errs, out)
	}
}

func TestASurveyPrintsOneLineADeal(t *testing.T) {
	code, out, errs := typed(t, "solve --seeds 1-4 --player medium --json --rules decks=1_columns=12_rows=2_passes=3_build=any_takeback=no", "")
	lines := strings.Split(strings.TrimSpace(out), "\n")
	if code != 0 || len(lines) != 4 || !strings.Contains(errs, "won 4 of 4") {
		t.Fatalf("exit %d\n%s%s", code, out, errs)
	}
	var last attempt
	if err := json.Unmarshal([]byte(lines[3]), &last); err != nil || last.Seed != 4 {
		t.Fatalf("%s: %v", lines[3], err)
	}
	if _, out, _ := typed(t, "verify -", last.Record); !strings.HasPrefix(out, "Valid and won") {
		t.Errorf("%s%s", last.Record, out)
	}
}
