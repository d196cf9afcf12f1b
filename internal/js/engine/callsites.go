package engine

// callSite returns a frame as Error.prepareStackTrace gets it.
//
// https://v8.dev/docs/stack-trace-api#customizing-stack-traces
func (r *Context) callSite(frame stackFrame) Value {
	if _, made := r.builtin["CallSite"]; !made {
		r.builtin["CallSite"] = r.callSitePrototype().Ref()
	}
	return r.NewObject(r.Builtin("CallSite"), frame).Value()
}

// callSitePrototype answers as V8 does for a strict function called with no receiver: the engine's frames keep none.
func (r *Context) callSitePrototype() Value {
	prototype := r.Object()
	method := func(answer func(stackFrame) Value, names ...string) {
		for _, name := range names {
			prototype.Define(name, r.Function(name, 0, func(c Call) Value {
				if object := c.This.Object(); object != nil {
					if site, ok := object.Native.(stackFrame); ok {
						return answer(site)
					}
				}
				r.ThrowTypeError("CallSite method " + name + " expects CallSite as receiver")
				return r.Undefined()
			}), Writable|Configurable)
		}
	}
	method(func(s stackFrame) Value {
		if s.isEval() {
			return r.Undefined()
		}
		return r.String(s.site.URL)
	}, "getFileName", "getScriptNameOrSourceURL")
	method(func(s stackFrame) Value {
		if s.name == "" {
			return r.Null()
		}
		return r.String(s.name)
	}, "getFunctionName")
	method(func(s stackFrame) Value { return r.Number(float64(s.site.Line)) }, "getLineNumber")
	method(func(s stackFrame) Value { return r.Number(float64(s.site.Column)) }, "getColumnNumber")
	method(func(s stackFrame) Value { return r.String(s.String()) }, "toString")
	method(func(s stackFrame) Value { return r.Bool(s.isEval()) }, "isEval")
	method(func(stackFrame) Value { return r.Bool(true) }, "isToplevel")
	method(func(stackFrame) Value { return r.Bool(false) }, "isNative", "isConstructor", "isAsync", "isPromiseAll")
	method(func(stackFrame) Value { return r.Undefined() }, "getThis", "getFunction", "getEvalOrigin")
	method(func(stackFrame) Value { return r.Null() }, "getTypeName", "getMethodName", "getPromiseIndex")
	return prototype
}
