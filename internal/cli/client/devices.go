package client

// KeptFile is temporary.
type KeptFile struct{ ID, Device, DeviceID, Path, SHA256 string }

// KeptContent is temporary.
type KeptContent struct{ Content []byte }
