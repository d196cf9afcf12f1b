package web

import (
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/web/user"
)

// https://html.spec.whatwg.org/multipage/interaction.html#the-useractivation-interface
func declareUserActivation(s *webidl.Set) {
	extend(s, "Navigator", func(c class[navigator]) {
		c.Same("userActivation", func(navigator) any { return recordOf("UserActivation") }, nil)
	})
	declare(s, "UserActivation", func(c class[recordOf]) {
		c.Get("hasBeenActive", func(recordOf) any {
			sticky, _ := user.Activation(c.r.global.Document)
			return sticky
		})
		c.Get("isActive", func(recordOf) any {
			_, transient := user.Activation(c.r.global.Document)
			return transient
		})
	}).Accepts = isNamed("UserActivation")
}
