# Turns the rows of sources.txt into a CycloneDX bill of materials.
def licensed(expression): .licenses = [{expression: expression}];

def debian_source:
  split(" ") | map(select(. != "")) | . as [$name, $version, $sum] | (.[4:] | join(" ")) as $licence |
  {type: "library", name: $name, version: $version,
   purl: "pkg:deb/debian/\($name)@\($version | @uri)?arch=source",
   hashes: [{alg: "SHA-256", content: $sum}]} | licensed($licence);

{
  bomFormat: "CycloneDX",
  specVersion: "1.5",
  version: 1,
  metadata: {
    timestamp: (env.SOURCE_DATE_EPOCH | tonumber | todate),
    tools: {components: [{type: "application", name: "zig", version: $zig}]},
    component: ({type: "application", name: "loadout", version: $version} | licensed("MIT"))
  },
  components: [
    (inputs | debian_source),
    (select($windows != "") | ($windows | split("\n")[] | debian_source),
      ({type: "library", name: "mingw-w64", version: "zig \($zig)"} | licensed("ZPL-2.1 AND MIT AND BSD-3-Clause"))
      | .description = "Only in the Windows program"),
    ({type: "library", name: ("libc++", "libc++abi", "libunwind"), description: "As shipped with zig \($zig)"}
      | licensed("Apache-2.0 WITH LLVM-exception")),
    ({type: "library", name: "zig compiler_rt", version: $zig} | licensed("MIT")),
    ({type: "data", name: "o200k_base"} | licensed("MIT"))
  ]
}
