package wsconn

import "syscall"

// Windows has no plain write that returns without waiting, so every frame goes by the backlog.
const canWriteWithoutWaiting = false

type descriptor = syscall.Handle
