# Four services, each at its own stage of adopting one standard.
generator:
  packages: [platform/kinds]

prefixes:
  pattern: '[a-z]{2,5}'
  registry: [PREFIXES.md]

services:
  # Done: any finding fails.
  accounts: {path: accounts}
  # Its old findings are in billing/.idlint-baseline.tsv, and a new one fails.
  billing:
    path: billing
    rules: {noinlineuuid/mint: ratchet, publicid/route: ratchet}
  # Not started: findings are shown and never fail.
  shipping:
    path: shipping
    rules: {noinlineuuid: warn, prefixregistry: warn}
  support:
    path: support
    rules: {opaqueid: warn, publicid: warn}
