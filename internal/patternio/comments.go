package patternio

import (
	"fmt"
	"strings"

	"github.com/life/life/internal/memory"
	"github.com/life/life/pattern"
)

// commentCost is what a line counts for beside its text, so that empty ones are limited too.
const commentCost = 16

// Comment adds a line of comment.
func (c *Canvas) Comment(text string) error {
	if c.commentBytes += len(text) + commentCost; c.commentBytes > pattern.MaxComments {
		return fmt.Errorf("the comments are %w of %s", pattern.ErrLimit, memory.Format(pattern.MaxComments))
	}
	c.Comments = append(c.Comments, strings.TrimRight(text, " \t"))
	return nil
}

// Label sets the name or the author, or if that is taken, adds a comment.
func (c *Canvas) Label(field *string, text string) error {
	if *field != "" {
		return c.Comment(text)
	}
	*field = strings.TrimSpace(text)
	return nil
}

// Description takes a comment of a format in which "Name:" and "Author:" begin those fields.
func (c *Canvas) Description(text string) error {
	if name, ok := After(text, "Name:"); ok && c.Name == "" {
		return c.Label(&c.Name, name)
	}
	if author, ok := After(text, "Author:"); ok && c.Author == "" {
		return c.Label(&c.Author, author)
	}
	return c.Comment(text)
}

// Tagged takes a line such as "#N name", "#O author" or "#C comment".
func (c *Canvas) Tagged(line string) error {
	tag, text := Tag(line)
	switch tag {
	case "N":
		return c.Label(&c.Name, text)
	case "O":
		return c.Label(&c.Author, text)
	case "C", "D", "":
		return c.Comment(text)
	}
	return c.Comment(line[1:])
}

// Tag splits a line that begins with "#" into its first word, in upper case, and the rest.
func Tag(line string) (tag, text string) {
	end := strings.IndexAny(line, " \t")
	if end < 0 {
		return strings.ToUpper(line[1:]), ""
	}
	return strings.ToUpper(line[1:end]), line[end+1:]
}

// LifeHeader takes one of the "#" lines that Life 1.05 and 1.06 share.
func (c *Canvas) LifeHeader(line string) error {
	switch tag, text := Tag(line); {
	case strings.HasPrefix(tag, "LIFE") || tag == "N" && text == "": // the latter stands for normal rules
		return nil
	case tag == "R":
		return c.SetRule(text)
	case tag == "D" || tag == "C":
		return c.Description(text)
	}
	return c.Tagged(line)
}
