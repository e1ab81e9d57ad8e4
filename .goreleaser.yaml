# `make release` runs this as a snapshot, which publishes nothing. It sets VERSION and URL.
version: 2
project_name: rollcast
dist: dist/goreleaser

snapshot:
  version_template: '{{ trimprefix .Env.VERSION "v" }}'

builds:
  - main: ./cmd/rollcast
    targets: [linux_amd64, linux_arm64, darwin_amd64, darwin_arm64, windows_amd64, windows_arm64]
    env: [CGO_ENABLED=0]
    flags: [-trimpath, -buildvcs=false]
    ldflags: ["-s -w -X github.com/rollcast/rollcast/internal/cli.version=v{{ .Version }}"]
    mod_timestamp: "1577836800" # the same day as the other files
    hooks:
      post:
        - cmd: scripts/third-party-licenses.sh dist/goreleaser/licenses_{{ .Os }}_{{ .Arch }}
          env: ["GOOS={{ .Os }}", "GOARCH={{ .Arch }}"]

archives:
  - name_template: "rollcast_v{{ .Version }}_{{ .Os }}_{{ .Arch }}"
    format_overrides:
      - {goos: windows, formats: [zip]}
    # Every entry has a fixed date, owner and mode, so that the same source gives the same bytes.
    builds_info: {mode: 0755, owner: root, group: root}
    files:
      - src: "dist/goreleaser/licenses_{{ .Os }}_{{ .Arch }}"
        dst: THIRD_PARTY_LICENSES
        info: &file {mode: 0644, owner: root, group: root, mtime: "2020-01-01T00:00:00Z"}
      - {src: LICENSE, info: *file}
      - {src: README.md, info: *file}
      - {src: docs, info: *file}
      - {src: examples, info: *file}
      - {src: schemas, info: *file}

krews:
  - short_description: Forecast rollouts, drains and upgrades
    description: |
      Says how long a container gets to start, how long a rollout takes and how much
      capacity it removes, whether a drain can finish, and whether a rollout that is
      under way is slow or stuck. It only ever reads from the cluster.
    # Without an address, krew's --archive supplies the file.
    url_template: '{{ with .Env.URL }}{{ trimsuffix . "/" }}/{{ end }}{{ .ArtifactName }}'
    skip_upload: true

# GoReleaser would sum the files before it writes the krew manifest, so the Makefile sums them.
checksum:
  disable: true
changelog:
  disable: true
release:
  disable: true
