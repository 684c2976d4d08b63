site_name: Pocket Nash
site_description: Free no-limit hold'em charts, calculators and solvers that run on your own device.
site_url: !ENV POCKETNASH_SITE_URL
copyright: Solved on your device. Nothing you type leaves it.

hooks: [site_src/mkdocs_hooks.py]
watch: [benchmarks/results, site_src/src, site_src/styles, site_src/templates, site_src/overrides]
exclude_docs: _*/

theme:
  name: material
  custom_dir: site_src/overrides
  font: false
  favicon: icon.svg
  icon:
    logo: material/cards-spade
  features: [navigation.tabs, navigation.sections, navigation.indexes, navigation.prune]
  palette:
    - media: "(prefers-color-scheme)"
      primary: custom
      accent: custom
      toggle: { icon: material/brightness-auto, name: Switch to light mode }
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle: { icon: material/brightness-7, name: Switch to dark mode }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle: { icon: material/brightness-4, name: Follow the device's setting }

extra:
  generator: false

plugins: [search]

markdown_extensions:
  - admonition
  - attr_list
  - def_list
  - footnotes
  - md_in_html
  - tables
  - toc: { toc_depth: 2 }
  - pymdownx.arithmatex: { generic: true, inline_syntax: [round] }
  - pymdownx.details
  - pymdownx.highlight: { use_pygments: false }
  - pymdownx.superfences

nav:
  - Home: index.md
  - Study: study/index.md
  - Charts:
      - charts/index.md
      - By stack: charts/stacks.md
      - Deep stacks: charts/deep-stacks.md
      - Push or fold: charts/push-fold/index.md
      - Six-max: charts/six-max/index.md
  - Train:
      - train/index.md
      - History: train/history.md
      - Leaks: train/leaks.md
      - Puzzles: train/puzzles.md
  - Hands:
      - hands/index.md
      - Results: hands/results.md
      - Statistics: hands/statistics.md
      - Spots: hands/spots.md
      - Lines map: hands/lines.md
      - Sittings: hands/sittings.md
      - Tournaments: hands/tournaments.md
      - Opponents: hands/opponents.md
  - Learn:
      - learn/index.md
      - Start here:
          - start/index.md
          - start/hand-rankings.md
          - start/position.md
          - start/opening.md
          - start/pot-odds.md
          - start/c-bet.md
      - Foundations:
          - EV and grades: learn/ev.md
          - Pot odds: learn/pot-odds.md
          - Outs and draws: learn/outs.md
          - Implied odds: learn/implied-odds.md
          - Equity and its realization: learn/equity.md
          - Position: learn/position.md
          - Equilibrium and exploits: learn/equilibrium.md
          - Variance and bankroll: learn/variance.md
      - Ranges and boards:
          - Combos and blockers: learn/combos.md
          - Range and nut advantage: learn/range-advantage.md
          - Board texture: learn/board-texture.md
      - Betting:
          - Stack-to-pot ratio: learn/stack-to-pot.md
          - Fold equity: learn/fold-equity.md
          - Minimum defence and bluff ratios: learn/minimum-defence.md
          - Bet sizing: learn/bet-sizing.md
          - Bluff-catching: learn/bluff-catching.md
          - Thin value: learn/thin-value.md
          - Continuation bets and check-raises: learn/continuation-bets.md
          - Multiway pots: learn/multiway.md
      - Before the flop:
          - Opening and stealing: learn/opening.md
          - 3-bets and squeezes: learn/three-bets.md
          - Blind defence: learn/blind-defence.md
      - Tournaments:
          - Push/fold: learn/push-fold.md
          - ICM: learn/icm.md
          - Bubble factor: learn/bubble-factor.md
          - Bounties: learn/bounties.md
      - The player:
          - Psychology: learn/psychology.md
          - Playing within your means: learn/within-your-means.md
      - Glossary: learn/glossary.md
  - Tools:
      - tools/index.md
      - Flop explorer: tools/flop.md
      - Postflop solver: tools/solver.md
      - Push/fold calculator: tools/push-fold.md
      - ICM calculator: tools/icm.md
      - 3-bet shove calculator: tools/three-bet-shove.md
      - Equity calculator: tools/equity.md
      - Preflop explorer: tools/preflop.md
      - Range reader: tools/range.md
  - Manual:
      - manual/index.md
      - How the charts and grades are made: method.md
      - The home page and the course: manual/home.md
      - The study screen: manual/study.md
      - The trainer: manual/trainer.md
      - The score: manual/score.md
      - Importing and reviewing your hands: manual/hands.md
      - Statistics of your hands: manual/statistics.md
      - Offline use and privacy: manual/offline.md
      - Browsers: manual/browsers.md
      - Publishing a copy: manual/publishing.md
      - Command line: manual/command-line.md
      - Benchmarks: manual/benchmarks.md
      - Stored formats: manual/formats.md
      - From a tap to a kernel: manual/request.md
      - Development: manual/development.md
  - Settings: settings.md
