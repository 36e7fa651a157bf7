// Bot takes a seat in a room and races when the host starts. Give it an invite link:
//
//	go run ./examples/bot http://localhost:4048/r/CODE
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"

	"fortyrace/engine"
	"fortyrace/engine/solver"
	"fortyrace/server/client"
)

func main() {
	url, code, ok := strings.Cut(os.Args[len(os.Args)-1], "/r/")
	if !ok {
		log.Fatal("give an invite link, like http://localhost:4048/r/CODE")
	}
	ctx, c := context.Background(), client.Client{URL: url}
	check(c.RegisterProgram(ctx, "Example bot"))
	seat, err := c.Sit(ctx, code)
	check(err)
	board, err := seat.Deal(ctx)
	check(err)

	// The server tells nobody the stock, so begin with the unseen cards in any order.
	pack := engine.Deal(seat.Room.Rules, 0)
	stock := append(slices.Concat(pack.Tableau...), pack.Stock...)
	for _, card := range slices.Concat(board.Tableau...) {
		i := slices.Index(stock, card)
		stock = slices.Delete(stock, i, i+1)
	}
	for played := []engine.Move{}; ; {
		game, err := engine.NewGame(seat.Room.Rules, engine.Layout{Tableau: board.Tableau, Stock: stock})
		check(err)
		for _, move := range played {
			check(game.Play(move))
		}
		seen := game.Seen()
		plan := solver.Plan(ctx, game.Position(), seen, solver.Medium)
		if plan == nil {
			break
		}
		drawn, err := seat.Play(ctx, plan...)
		if err != nil {
			log.Print(err) // Most likely, time is up.
			break
		}
		if len(drawn) > 0 && seen < len(stock) { // A new card: put it where it turned out to be.
			i := seen + slices.Index(stock[seen:], drawn[0])
			stock[seen], stock[i] = stock[i], stock[seen]
		}
		played = append(played, plan...)
	}
	standings, err := seat.Finish(ctx)
	check(err)
	for _, s := range standings {
		fmt.Printf("%d. %s: %d home\n", s.Place, s.Name, s.Home)
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
