package ids

import "syscall"

// wallMillis reads the wall clock alone. On this system that is a call into the vDSO, at half the cost of time.Now.
func wallMillis() (ms int64, ok bool) {
	var now syscall.Timeval
	err := syscall.Gettimeofday(&now)
	return now.Sec*1000 + now.Usec/1000, err == nil
}
