// Package peers tests and times the ids package beside the libraries that it
// must agree with. It is a module of its own, so that they stay out of the
// module graph of those who import ids.
package peers
