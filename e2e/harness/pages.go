package harness

import (
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"sync"

	"github.com/tiktoken-go/tokenizer/codec"
)

var tokenizer = sync.OnceValue(codec.NewO200kBase)

// Tokens counts with the o200k_base tokenizer.
func Tokens(text string) int {
	count, _ := tokenizer().Count(text)
	return count
}

// OrdersPage is an application's table with 16 elements in each row. Approving a row changes its state, at
// once or, with ?slow, after a request to /slow. The button "Touch" makes a small change.
func OrdersPage(rows int) string {
	customers := []string{"Acme Corporation", "Globex Industries", "Initech Systems", "Umbrella Logistics", "Hooli Cloud", "Stark Tooling", "Wayne Freight"}
	goods := []string{"steel brackets", "copper wiring", "packing cases", "safety gloves", "glass panels"}
	var page strings.Builder
	page.WriteString(`<title>Orders</title><style>td{padding:4px 8px;border-bottom:1px solid #ddd}.tag{border-radius:4px;background:#eef}</style>
<nav><a href="/home">Home</a> <a href="/orders">Orders</a></nav><main><h1>Orders</h1>
<p><button id="touch">Touch</button> <span id="touched">Touched 0 times</span></p>
<table><thead><tr><th>Order<th>Customer<th>Goods<th>Due<th>Amount<th>State<th>Action<tbody>`)
	for i := range rows {
		fmt.Fprintf(&page, `<tr><td><a href="/orders/%[1]d">A-%[1]d</a><td><div><span>%[2]s</span></div>`+
			`<td><span>%[3]d boxes of %[4]s, delivered to the loading bay</span><td><time>2027-%02[5]d-%02[6]d</time><td><b>%[7]d.50 EUR</b>`+
			`<td><span class="tag">Open</span><td><button id="approve%[1]d">Approve</button>`,
			1000+i, customers[i%len(customers)], i%40+2, goods[i%len(goods)], i%12+1, i%28+1, 90+i*7%900)
	}
	page.WriteString(`</table></main><script>
let touches = 0;
touch.onclick = () => { touched.textContent = "Touched " + ++touches + " times" };
document.querySelector("tbody").addEventListener("click", async ({ target }) => {
  if (target.localName !== "button") return;
  if (location.search.includes("slow")) await fetch("/slow", { method: "POST" });
  target.closest("tr").querySelector(".tag").textContent = "Approved " + target.id.slice(7);
});
</script>`)
	return page.String()
}

// PagedOrders serves `total` orders as a table, `perPage` at a time, under ?page=N. A link "Next" leads on.
func PagedOrders(total, perPage int) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		number, _ := strconv.Atoi(r.FormValue("page"))
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		page := `<!doctype html><title>Orders</title><h1>Orders</h1><table><thead><tr><th>Order<th>Customer<th>Due<th>Amount<tbody>`
		for i := number * perPage; i < min(total, (number+1)*perPage); i++ {
			page += fmt.Sprintf(`<tr><td><a href="/orders/%[1]d">A-%[1]d</a><td>Customer %d<td>2027-%02d-%02d<td>%d.50 EUR`, i, i%97, i%12+1, i%28+1, 90+i*7%900)
		}
		page += fmt.Sprintf(`</table><nav>Page %d `, number+1)
		if (number+1)*perPage < total {
			page += fmt.Sprintf(`<a rel="next" href="?page=%d">Next</a>`, number+1)
		}
		_, _ = io.WriteString(w, page+"</nav>")
	}
}
