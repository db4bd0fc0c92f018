// Places an order with the official TypeScript client, and prints what it saw. Its one argument is a job as JSON.
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const job = JSON.parse(process.argv[2]);
const transport = job.endpoint
  ? new StreamableHTTPClientTransport(new URL(job.endpoint), { requestInit: { headers: job.headers } })
  : new StdioClientTransport({ command: job.command, args: job.args, env: process.env });
const client = new Client({ name: "typescript", version: "1" }, { versionNegotiation: { mode: "auto" } });

async function call(name, args) {
  const { content, isError } = await client.callTool({ name, arguments: args });
  const text = content.map((part) => part.text ?? "").join("");
  if (isError) throw new Error(`${name}: ${text}`);
  return { text, image: content.find((part) => part.type === "image")?.data };
}

await client.connect(transport);
try {
  const { tools } = await client.listTools();
  const page = await call("browser_navigate", { url: job.page });
  const ref = (name) => page.text.match(new RegExp(`"${name}" \\[(e\\d+)\\]`))[1];
  await call("browser_type", { target: ref("Name"), text: "Ada" });
  await call("browser_select_option", { target: ref("Size"), values: ["Large"] });
  const { text } = await call("browser_click", { target: ref("Order") });
  const { image } = await call("browser_take_screenshot", { type: "png" });
  const version = client.getNegotiatedProtocolVersion();
  console.log(JSON.stringify({ version, tools: tools.map((tool) => tool.name), text, image }));
} finally {
  await transport.terminateSession?.();
  await client.close();
}
