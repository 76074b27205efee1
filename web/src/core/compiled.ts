// Unpacks and compiles the core that is embedded in the page, once for all workers.

async function compile(): Promise<WebAssembly.Module> {
  const text = atob(document.getElementById("core")?.textContent ?? "");
  const packed = new Uint8Array(text.length);
  for (let place = 0; place < text.length; place++) packed[place] = text.charCodeAt(place);
  const unpacked = new Response(packed).body?.pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

export const compiled: Promise<WebAssembly.Module> = compile();
