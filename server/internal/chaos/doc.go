// Package chaos has only tests. They run the real binary on real stores, break
// things, and check from the clients' side that the server's promises held.
package chaos
