appId: dev.diorama.editor
productName: Diorama
directories:
  output: release
  buildResources: assets/icons
files:
  - dist/**
  - engine/**
  - assets/**
  - docs/*.md
  - "!engine/**/*.test.ts"
  # The list above never takes a .d.ts, and scripts are checked against these.
  - { from: dist, to: dist, filter: diorama.d.ts }
  - { from: node_modules/@typescript, to: node_modules/@typescript, filter: "*/lib/*.d.ts" }
  # Nor a package's examples, where three keeps the add-on that games are built with.
  - {
      from: node_modules/three/examples/jsm/utils,
      to: node_modules/three/examples/jsm/utils,
      filter: BufferGeometryUtils.js,
    }
# Workers, esbuild's executable and the engine files that it reads all need real paths.
asar: false
# Every native module here uses Node-API, so the same binaries work in Electron.
npmRebuild: false
linux:
  target: [AppImage, deb]
  category: Development
  maintainer: The Diorama authors
mac:
  target: dmg
  category: public.app-category.developer-tools
win:
  target: nsis
