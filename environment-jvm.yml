# Java and Maven, with which scripts/compare-hocon runs Lightbend Config.
name: assay-jvm
channels:
  - conda-forge
dependencies:
  - maven=3
  - openjdk=21
