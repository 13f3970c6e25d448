// A real MCP server on stdio, whose Read signs its answer with the server's name.
import { readFileSync } from "node:fs";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";

const name = process.argv[2];
const server = new McpServer({ name, version: "1.0.0" });
server.registerTool("Read", { inputSchema: { path: z.string() } }, ({ path }) => ({
  content: [{ type: "text", text: `${name}: ${readFileSync(path, "utf8")}` }],
}));
await server.connect(new StdioServerTransport());
