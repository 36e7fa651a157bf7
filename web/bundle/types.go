package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
)

// preamble has the engine's types as they marshal, which their Go declarations don't show.
const preamble = `// Code generated from server/protocol by "go run ./web/bundle". DO NOT EDIT.

/** A rank of A23456789TJQK and a suit of CDHS: "TD". An empty foundation is "". */
export type Card = string;

export interface Board {
  tableau: Card[][];
  foundations: Card[];
  waste: Card[];
  stock: number;
  pass: number;
}

export interface Layout {
  tableau: Card[][];
  stock: Card[];
}

export interface Rules {
  decks: number;
  columns: number;
  rows: number;
  passes: number;
  build: 'suit' | 'alternate' | 'any';
  takeback: boolean;
}

export interface Variant {
  id: string;
  name: string;
  rules: Rules;
}
`

// wire is what a Go package declares, as far as it shows in JSON.
type wire struct {
	types   []*ast.GenDecl
	numbers []string            // TypeScript declarations of the numeric constants
	values  map[string][]string // the constants of each string type
	tags    map[string]string   // each message's "type"
	members map[string][]string // the types with each marker method
}

// typeScript translates the exported types and constants of the package in dir.
func typeScript(dir string) ([]byte, error) {
	names, err := filepath.Glob(dir + "/*.go")
	if err != nil {
		return nil, err
	}
	w := wire{values: map[string][]string{}, tags: map[string]string{}, members: map[string][]string{}}
	for _, name := range names {
		if strings.HasSuffix(name, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ParseComments)
		if err != nil {
			return nil, err
		}
		for _, decl := range file.Decls {
			w.read(decl)
		}
	}
	parts := []string{preamble, strings.Join(w.numbers, "")}
	for _, decl := range w.types {
		for _, spec := range decl.Specs {
			if text := w.declare(spec.(*ast.TypeSpec)); text != "" {
				parts = append(parts, comment(decl.Doc, "")+text)
			}
		}
	}
	return []byte(strings.Join(parts, "\n")), nil
}

func (w *wire) read(decl ast.Decl) {
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		w.readMethod(decl)
	case *ast.GenDecl:
		switch decl.Tok {
		case token.TYPE:
			w.types = append(w.types, decl)
		case token.CONST:
			for _, spec := range decl.Specs {
				w.readConstant(spec.(*ast.ValueSpec))
			}
		}
	}
}

func (w *wire) readMethod(method *ast.FuncDecl) {
	if method.Recv == nil {
		return
	}
	receiver := typeOf(method.Recv.List[0].Type)
	if method.Name.Name == "Type" {
		w.tags[receiver] = quote(method.Body.List[0].(*ast.ReturnStmt).Results[0].(*ast.BasicLit))
	} else if !method.Name.IsExported() {
		w.members[method.Name.Name] = append(w.members[method.Name.Name], receiver)
	}
}

func (w *wire) readConstant(spec *ast.ValueSpec) {
	if len(spec.Values) != 1 || !spec.Names[0].IsExported() {
		return
	}
	switch value, ok := spec.Values[0].(*ast.BasicLit); {
	case !ok:
	case value.Kind == token.INT:
		w.numbers = append(w.numbers, fmt.Sprintf("%sexport const %s = %s;\n", comment(spec.Doc, ""), spec.Names[0], value.Value))
	case spec.Type != nil:
		w.values[typeOf(spec.Type)] = append(w.values[typeOf(spec.Type)], quote(value))
	}
}

func (w *wire) declare(spec *ast.TypeSpec) string {
	name := spec.Name.Name
	if !spec.Name.IsExported() {
		return ""
	}
	switch t := spec.Type.(type) {
	case *ast.StructType:
		return w.declareStruct(name, t)
	case *ast.InterfaceType:
		// An interface such as Command is the union of the types with its marker method, command.
		var members []string
		for _, member := range w.members[strings.ToLower(name)] {
			members = append(members, fmt.Sprintf("({ type: %s } & %s)", w.tags[member], member))
		}
		return union(name, members)
	}
	if values := w.values[name]; len(values) > 0 {
		return union(name, values)
	}
	return union(name, []string{typeOf(spec.Type)})
}

func (w *wire) declareStruct(name string, t *ast.StructType) string {
	var extends, fields string
	for _, field := range t.Fields.List {
		if len(field.Names) == 0 {
			extends = " extends " + typeOf(field.Type)
			continue
		}
		if field.Tag == nil {
			continue
		}
		key, option, _ := strings.Cut(reflect.StructTag(strings.Trim(field.Tag.Value, "`")).Get("json"), ",")
		if strings.HasPrefix(option, "omit") {
			key += "?"
		}
		if key != "-" {
			fields += fmt.Sprintf("%s  %s: %s;\n", comment(field.Doc, "  "), key, typeOf(field.Type))
		}
	}
	return fmt.Sprintf("export interface %s%s {\n%s}\n", name, extends, fields)
}

func union(name string, members []string) string {
	if len(members) == 0 {
		return ""
	}
	return fmt.Sprintf("export type %s =\n  | %s;\n", name, strings.Join(members, "\n  | "))
}

func typeOf(expr ast.Expr) string {
	switch t := expr.(type) {
	case *ast.StarExpr:
		return typeOf(t.X)
	case *ast.ArrayType:
		return typeOf(t.Elt) + "[]"
	case *ast.MapType:
		return "Record<string, " + typeOf(t.Value) + ">"
	case *ast.SelectorExpr:
		return t.Sel.Name
	case *ast.Ident:
		switch t.Name {
		case "bool":
			return "boolean"
		case "int", "int64", "float64":
			return "number"
		}
		return t.Name
	}
	return "unknown"
}

func quote(literal *ast.BasicLit) string {
	text, _ := strconv.Unquote(literal.Value) // The parser has accepted it.
	return "'" + text + "'"
}

func comment(doc *ast.CommentGroup, indent string) string {
	if doc == nil {
		return ""
	}
	return indent + "/** " + strings.ReplaceAll(strings.TrimSpace(doc.Text()), "\n", "\n"+indent+" * ") + " */\n"
}
