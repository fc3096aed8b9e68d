# Where the Go types differ from what oapi-codegen would choose. It fails if a target is no longer in docs/openapi.json.
overlay: 1.0.0
info: { title: Albumen's Go client, version: "1" }
actions:
  - description: The client builds its own URLs and queries.
    target: $.paths.*.*.parameters[?@.in != 'path']
    remove: true
  - description: A newer server may send a value that this client doesn't know, so these are plain strings and numbers.
    target: $.components.schemas.*.properties..enum
    remove: true
  - description: A string that is null reads as empty, but a number that is null differs from zero.
    target: $.components.schemas.*.properties[?@.type[1] == 'null' && @.type[0] != 'string']
    update: { x-go-type-skip-optional-pointer: false }
  - description: A disk with nothing free differs from one whose size is unknown.
    target: $.components.schemas.Me.properties.diskFreeBytes
    update: { x-go-type-skip-optional-pointer: false }
  - description: An album may have no cover.
    target: $.components.schemas.Album.properties.cover
    update: { x-go-type-skip-optional-pointer: false }
  - description: These are small numbers.
    target: $.components.schemas.*.properties['count', 'memberCount', 'linkCount', 'width', 'height', 'rotation', 'orientation', 'rotateBy', 'rating']
    update: { x-go-type: int }
  - description: In an edit, false, zero and the empty string differ from leaving the field alone.
    target: $.components.schemas.MediaEdit.properties['favourite', 'archived', 'caption', 'captionWas', 'title', 'label', 'rating', 'hierarchy', 'lat', 'lon']
    update: { x-go-type-skip-optional-pointer: false }
  - description: An empty list removes the keywords, so it has to be sent.
    target: $.components.schemas.MediaEdit.properties.keywords
    update: { x-omitempty: false }
  - target: $.components.schemas.MediaEdit
    update: { x-go-name: Edit }
  - target: $.components.schemas.Held
    update: { x-go-name: HeldMedium }
  - target: $.components.schemas.Item
    update: { x-go-name: UploadItem }
  - description: People go between sidecars and the server as they are.
    target: $.components.schemas.FaceTag
    update: { x-go-type: sidecar.FaceTag, x-go-type-import: { path: albumen/internal/media/sidecar } }
  - target: $.components.schemas.Edits
    update: { x-go-type: edits.Edits, x-go-type-import: { path: albumen/internal/media/edits } }
  - target: $.components.schemas.Framing
    update: { x-go-type: edits.Framing, x-go-type-import: { path: albumen/internal/media/edits } }
  - description: No framing differs from leaving it as it is.
    target: $.components.schemas.Description.properties.framing
    update: { x-go-type-skip-optional-pointer: false }
