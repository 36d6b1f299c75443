package flow

import "github.com/idlint/idlint/internal/know/catalog"

// indexEffects indexes what a library call does to its operands.
func (t *tracer) indexEffects(c *call) {
	for _, role := range c.callee.roles {
		switch role := role.(type) {
		case catalog.Fill:
			t.update(c.cur, c.operand(role.Target), func() Value {
				if role.Source == catalog.None {
					return entropy(c.callee.Name())
				}
				return t.operand(c, role.Source).only(Entropy, Fresh)
			})
		case catalog.Append:
			target := c.operand(role.Target)
			t.update(c.cur, target, func() Value { return concat(c.expr, t.eval(target), t.appended(c, role)) })
		case catalog.SetQuery:
			t.update(c.cur, c.recv, func() Value {
				return concat(c.expr, t.eval(c.recv), text("&", c.expr), t.operand(c, 0), text("=", c.expr), t.operand(c, 1))
			})
		case catalog.Store:
			if key := t.contextKey(c.operand(role.Key)); key != "" && c.operand(role.Value) != nil {
				if t.keyed[key] == nil {
					t.keyed[key] = &place{}
				}
				t.keyed[key].add(func() Value { return t.operand(c, role.Value) })
			}
		}
	}
}
