package index_test

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"log"

	"github.com/toolcrib/toolcrib/index"
)

//go:embed testdata/format-1.crib
var embedded embed.FS

var clerk = index.Caller{Route: "support", Roles: []string{"clerk"}, Tenant: "acme"}

func openShop() *index.Bundle {
	bundle, err := index.OpenFS(embedded, "testdata/format-1.crib")
	if err != nil {
		log.Fatal(err)
	}
	return bundle
}

func Example() {
	bundle, err := index.OpenFS(embedded, "testdata/format-1.crib")
	if err != nil {
		log.Fatal(err)
	}
	surface, err := bundle.Surface(index.Caller{Route: "support", Roles: []string{"clerk"}, Tenant: "acme"})
	if err != nil {
		log.Fatal(err)
	}
	set, err := surface.NewActiveSet(index.ActiveOptions{Request: "Where is my package?"})
	if err != nil {
		log.Fatal(err)
	}
	for _, tool := range set.Tools() {
		fmt.Println(tool.Name)
	}
	// Output:
	// search_tools
	// load_tools
	// shop__order_get
	// shop__parcel_track
}

func ExampleWithDigest() {
	_, err := index.Open("testdata/format-1.crib", index.WithDigest("sha256:the-digest-of-another-release"))
	fmt.Println(errors.Is(err, index.ErrDigestMismatch))
	// Output: true
}

func ExampleBundle_Authorize() {
	bundle := openShop()
	for _, id := range []string{"shop/order_cancel", "shop/refund_create", "shop/no_such_tool"} {
		if card, err := bundle.Authorize(clerk, id); err != nil {
			fmt.Println(err)
		} else {
			fmt.Println(card.ID, "is allowed; needs approval:", card.NeedsApproval())
		}
	}
	// Output:
	// shop/order_cancel is allowed; needs approval: true
	// unknown tool "shop/refund_create"
	// unknown tool "shop/no_such_tool"
}

func ExamplePrompt() {
	surface, err := openShop().Surface(clerk)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(index.Prompt(surface.Cards()))
	// Output:
	// shop/order_cancel: Cancel an order that has not shipped.
	// shop/order_get: Get one order by its ID.
	// shop/parcel_track: Track the parcel of an order.
}

func ExampleActiveSet_Handle() {
	surface, err := openShop().Surface(clerk)
	if err != nil {
		log.Fatal(err)
	}
	set, err := surface.NewActiveSet(index.ActiveOptions{
		Approve: func(_ context.Context, card index.Card) (bool, error) {
			fmt.Println("the user approves", card.ID)
			return true, nil
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, call := range []struct{ name, arguments string }{
		{index.SearchToolName, `{"query": "cancel"}`},
		{index.LoadToolName, `{"ids": ["shop/order_cancel"]}`},
	} {
		if _, err := set.Handle(context.Background(), call.name, []byte(call.arguments)); err != nil {
			log.Fatal(err)
		}
		fmt.Printf("after %s, active: %t\n", call.name, set.Has("shop/order_cancel"))
	}
	// Output:
	// after search_tools, active: false
	// the user approves shop/order_cancel
	// after load_tools, active: true
}
