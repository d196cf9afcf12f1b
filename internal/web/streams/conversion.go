package streams

import "github.com/loopsim/loopsim/internal/web/ecma"

// A Conversion is embedded in each transform of the platform's own, such as a decoder.
//
// https://streams.spec.whatwg.org/#generictransformstream
type Conversion struct {
	ecma.Object
	sides *Transform
}

// Sides returns the pair of streams.
func (c *Conversion) Sides() *Transform { return c.sides }

// A Converter embeds a [Conversion]. Its methods pass each chunk of their output to enqueue before they return.
type Converter interface {
	ecma.Holder
	Convert(chunk ecma.Value, enqueue func(ecma.Value) error) error
	Flush(enqueue func(ecma.Value) error) error
}

// SetUp gives its streams to the new converter that embeds c.
//
// https://streams.spec.whatwg.org/#transformstream-set-up
func (c *Conversion) SetUp(realm ecma.Realm, converter Converter) {
	realm.Adopt(converter)
	c.sides, _ = NewTransform(realm, Transformer{
		Transform: func(chunk value, out *TransformController) promise {
			return settled(realm, converter.Convert(realm.Realize(chunk), out.Enqueue))
		},
		Flush: func(out *TransformController) promise { return settled(realm, converter.Flush(out.Enqueue)) },
		Owner: converter,
	}, Strategy{HighWaterMark: 1}, Strategy{})
	c.Keep(c.sides)
}
