// TypeScript declarations from the result of the `schema` command.

const comment = (text, indent = "") => (text ? `${indent}/** ${text} */\n` : "");

/** A request may have any array where a result has a pair, since `[6, 5]` is a `number[]`. */
function typeOf(schema, isRequest) {
  if (schema.$ref) return schema.$ref.split("/").at(-1);
  if (schema.anyOf) return schema.anyOf.map((each) => typeOf(each, isRequest)).join(" | ");
  if (schema.enum) return schema.enum.map((word) => JSON.stringify(word)).join(" | ");
  if (schema.type === "array") {
    const item = typeOf(schema.items, isRequest);
    if (isRequest) return `ReadonlyArray<${item}>`;
    return schema.maxItems === 2 ? `[${item}, ${item}]` : `Array<${item}>`;
  }
  return { integer: "number", object: "Record<string, unknown>" }[schema.type] ?? schema.type;
}

function declaration(name, { description, properties, required }, isRequest) {
  const fields = Object.entries(properties).map(([field, schema]) => {
    const isOptional = !required.includes(field);
    const type = typeOf(schema, isRequest);
    const orNull = isOptional && isRequest && !type.endsWith("null") ? " | null" : "";
    return `${comment(schema.description, "  ")}  ${field}${isOptional ? "?" : ""}: ${type}${orNull};\n`;
  });
  return `${comment(description)}export type ${name} = {\n${fields.join("")}};\n`;
}

function method(name, { request, result, instant }, definitions) {
  const { description, properties, required } = definitions[request];
  const fields = `fields${required.length > 0 ? "" : "?"}: ${request}`;
  const options = [
    "signal?: AbortSignal",
    properties.progress && "onProgress?: (progress: Progress) => void",
    properties.partial && `onPartial?: (result: ${result}) => void`,
  ].filter(Boolean);
  const signature = instant
    ? `(${fields}): ${result}`
    : `(${fields}, options?: { ${options.join("; ")} }): Promise<${result}>`;
  return `${comment(description, "  ")}  ${name}${signature};\n`;
}

/** The types that `roots` lead to. The rest only lend their fields to others. */
function reachable(roots, definitions) {
  const names = new Set(roots);
  for (const name of names) {
    for (const [, other] of JSON.stringify(definitions[name]).matchAll(/#\/\$defs\/(\w+)/g)) {
      names.add(other);
    }
  }
  return [...names];
}

export function declarations({ commands, $defs }) {
  const entries = Object.entries(commands);
  const requests = entries.map(([, { request }]) => request);
  const results = reachable(
    ["Fault", "Progress", ...entries.map(([, each]) => each.result)],
    $defs,
  );
  const pairs = entries.map(
    ([name, { request, result }]) => `  ${name}: { request: ${request}; result: ${result} };\n`,
  );
  return [
    "// Made from the schema of nardy's commands.\n",
    `export interface Methods {\n${entries.map((each) => method(...each, $defs)).join("")}}\n`,
    `export interface Commands {\n${pairs.join("")}}\n`,
    ...reachable([...requests, ...results], $defs).map((name) =>
      declaration(name, $defs[name], !results.includes(name)),
    ),
  ].join("\n");
}
