// Package rawio reads and writes sockets with raw system calls, on Linux.
//
// An ordinary system call wakes the runtime's monitor thread in case the call
// blocks, and that thread then spins for as long as the program is at work. At
// hundreds of short exchanges a second, this costs more than the calls do. A
// call that can't block may be made raw, without telling the runtime.
package rawio
