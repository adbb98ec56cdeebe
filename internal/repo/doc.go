// Package repo has only tests, which hold the project to its import order and its released API.
package repo
