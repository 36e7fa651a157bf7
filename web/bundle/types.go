package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"fortyrace/engine"
)

const header = `// Code generated from engine and server/protocol by "go run ./web/bundle". DO NOT EDIT.
`

// wire is what a Go package declares, as far as it shows in JSON.
type wire struct {
	types   []declared          // in the order of the source
	text    map[string]bool     // the types that marshal as text, and so are strings in JSON
	numbers []string            // TypeScript declarations of the numeric constants
	values  map[string][]string // the constants of each string type
	tags    map[string]string   // each message's "type"
	members map[string][]string // the types with each marker method
}

// declared is a type with its doc comment.
type declared struct {
	*ast.TypeSpec
	doc *ast.CommentGroup
}

// typeScript translates the exported types and constants of server/protocol, and the engine's types that they use.
func typeScript() ([]byte, error) {
	protocol, err := parse("server/protocol")
	if err != nil {
		return nil, err
	}
	shared, err := parse("engine")
	if err != nil {
		return nil, err
	}
	shared.values["Build"] = buildNames()
	shared.keepOnly(protocol.importedFrom("engine"))
	variants, err := namedVariants()
	if err != nil {
		return nil, err
	}
	constants := []string{variants, engineBounds(), strings.Join(protocol.numbers, "")}
	parts := slices.Concat([]string{header}, shared.declarations(), constants, protocol.declarations())
	return []byte(strings.Join(parts, "\n")), nil
}

// namedVariants declares the engine's variants, so that a page can deal them without asking the server.
func namedVariants() (string, error) {
	var text strings.Builder
	text.WriteString("/** Variants are the named variants, the default first. */\nexport const Variants: [Variant, ...Variant[]] = [\n")
	for _, variant := range engine.Variants() {
		line, err := json.Marshal(variant)
		if err != nil {
			return "", err
		}
		fmt.Fprintf(&text, "  %s,\n", line)
	}
	return text.String() + "];\n", nil
}

// engineBounds declares what the engine accepts, so that a page can check what is typed without asking the server.
func engineBounds() string {
	var ranges []string
	for _, r := range engine.RuleRanges() {
		ranges = append(ranges, fmt.Sprintf("%s: [%d, %d]", r.Name, r.Least, r.Most))
	}
	return fmt.Sprintf(`/** RuleRanges has the least and the most of each number in the rules. */
export const RuleRanges = { %s } as const;
/** MaxSeed is the largest seed. */
export const MaxSeed = %dn;
/** DeckCards is the number of cards in one deck. */
export const DeckCards = %d;
`, strings.Join(ranges, ", "), uint64(^engine.Seed(0)), engine.Rules{Decks: 1}.Cards())
}

// buildNames returns the quoted text of every build rule. It asks the engine, because the constants are numbers.
func buildNames() (names []string) {
	for build := engine.Build(0); new(engine.Build).UnmarshalText([]byte(build.String())) == nil; build++ {
		names = append(names, "'"+build.String()+"'")
	}
	return names
}

// parse reads the exported declarations of the package in dir.
func parse(dir string) (*wire, error) {
	names, err := filepath.Glob(dir + "/*.go")
	if err != nil {
		return nil, err
	}
	w := &wire{text: map[string]bool{}, values: map[string][]string{}, tags: map[string]string{}, members: map[string][]string{}}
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
	return w, nil
}

// importedFrom returns the names that w's types take from another package.
func (w *wire) importedFrom(pkg string) (names []string) {
	for _, t := range w.types {
		for node := range ast.Preorder(t.Type) {
			if selector, ok := node.(*ast.SelectorExpr); ok && typeOf(selector.X) == pkg {
				names = append(names, selector.Sel.Name)
			}
		}
	}
	return names
}

// reach adds to found the named type, if w declares it, and the types of its fields.
func (w *wire) reach(name string, found map[string]bool) {
	i := slices.IndexFunc(w.types, func(t declared) bool { return t.Name.Name == name })
	if i < 0 || found[name] {
		return
	}
	found[name] = true
	if t, ok := w.types[i].Type.(*ast.StructType); ok && !w.text[name] {
		for _, field := range t.Fields.List {
			for node := range ast.Preorder(field.Type) {
				if ident, ok := node.(*ast.Ident); ok {
					w.reach(ident.Name, found)
				}
			}
		}
	}
}

// keepOnly drops every type but the named ones and those that they are made of.
func (w *wire) keepOnly(names []string) {
	found := map[string]bool{}
	for _, name := range names {
		w.reach(name, found)
	}
	w.types = slices.DeleteFunc(w.types, func(t declared) bool { return !found[t.Name.Name] })
}

func (w *wire) declarations() (texts []string) {
	for _, t := range w.types {
		if text := w.declare(t.TypeSpec); text != "" {
			texts = append(texts, comment(t.doc, "")+text)
		}
	}
	return texts
}

func (w *wire) read(decl ast.Decl) {
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		w.readMethod(decl)
	case *ast.GenDecl:
		switch decl.Tok {
		case token.TYPE:
			for _, spec := range decl.Specs {
				if spec := spec.(*ast.TypeSpec); spec.Name.IsExported() {
					w.types = append(w.types, declared{spec, decl.Doc})
				}
			}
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
	switch name := method.Name.Name; {
	case name == "Type":
		w.tags[receiver] = quote(method.Body.List[0].(*ast.ReturnStmt).Results[0].(*ast.BasicLit))
	case name == "MarshalText":
		w.text[receiver] = true
	case !method.Name.IsExported():
		w.members[name] = append(w.members[name], receiver)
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
	if values := w.values[name]; len(values) > 0 {
		return union(name, values)
	}
	if w.text[name] {
		return union(name, []string{"string"})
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
			fields += fmt.Sprintf("%s  %s: %s;\n", comment(cmp.Or(field.Doc, field.Comment), "  "), key, typeOf(field.Type))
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
