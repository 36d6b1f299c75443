package catalog_test

import (
	"errors"
	"fmt"
	"go/types"
	"reflect"
	"slices"

	"github.com/idlint/idlint/internal/know/catalog"
)

// fit says why the named object cannot have the role, or returns nil.
func (s *source) fit(path, name string, role catalog.Role) error {
	obj, err := s.lookup(path, name)
	if err != nil {
		return err
	}
	if role == (catalog.LogsRequestID{}) {
		return nil // whatever it is, naming it is enough
	}
	switch obj := obj.(type) {
	case *types.Func:
		return fitFunc(function{obj.Signature()}, role)
	case *types.TypeName:
		return fitType(obj.Type(), role)
	default:
		return fitValue(obj, role)
	}
}

func fitType(typ types.Type, role catalog.Role) error {
	switch role := role.(type) {
	case catalog.RouterType, catalog.RequestID, catalog.GeneratorType:
		return nil
	case catalog.IDType:
		return require(slices.Contains(catalog.Schemes, role.Scheme), "unknown scheme")
	case catalog.GetHeader, catalog.SetHeader, catalog.QueryValue:
		return aMap.check("the type", typ)
	}
	return errors.New("a type, not a function or value")
}

// fitValue checks the role of a constant, variable or field.
func fitValue(obj types.Object, role catalog.Role) error {
	packageLevel := obj.Parent() != nil
	switch role.(type) {
	case catalog.RequestID:
		return errors.Join(require(!packageLevel, "not a field"), text.check("the field", obj.Type()))
	case catalog.RequestIDKey, catalog.Random:
		return require(packageLevel, "a field, not a constant or variable")
	case catalog.HeaderName:
		_, isVar := obj.(*types.Var)
		return errors.Join(require(packageLevel && isVar, "not a variable"), text.check("the variable", obj.Type()))
	}
	return errors.New("a value, not a function or type")
}

func fitFunc(f function, role catalog.Role) error {
	switch role := role.(type) {
	case catalog.Mint:
		return fitMint(f, role)
	case catalog.Parse:
		return fitParse(f, role)
	case catalog.Route:
		return fitRoute(f, role)
	case catalog.Decode, catalog.Pass:
		return errors.Join(fitOperands(f, role), f.gives(anything))
	case catalog.Source:
		if role == catalog.Wrapping || role == catalog.Counting {
			return errors.Join(f.takes(0, anInterface), f.gives(anything))
		}
		return f.gives(anything)
	case catalog.Configured:
		return errors.Join(require(f.Variadic(), "no options"), f.gives(aRouter))
	case catalog.StripPrefix:
		return errors.Join(f.takes(0, text), f.takes(1, anInterface), f.gives(anInterface))
	case catalog.Controllers:
		return errors.Join(f.takes(catalog.Receiver, aRouter), f.takes(0, anyValue))
	case catalog.Scope:
		return errors.Join(f.takes(0, text), f.takes(1, aFunc))
	case catalog.Refers:
		return f.takes(0, text)
	case catalog.Print:
		return errors.Join(f.takes(catalog.Receiver, anything), f.takes(0, anything), f.gives(text))
	case catalog.Suffix:
		return errors.Join(f.takes(catalog.Receiver, anything), f.gives(anything))
	case catalog.Random, catalog.TrustInbound, catalog.RequestID, catalog.QueryValue, catalog.Headers:
		return f.gives(anything)
	case catalog.PathParam:
		if role.Key == catalog.None {
			return f.gives(aMap)
		}
		return errors.Join(f.takes(role.Key, textOrAny), f.gives(anything))
	case catalog.Redirect:
		return f.takes(role.Arg, text)
	case catalog.RespondJSON:
		return f.takes(role.Arg, anyValue)
	case catalog.GetHeader:
		return errors.Join(f.takes(role.Key, text), f.gives(anything))
	case catalog.SetHeader:
		return errors.Join(f.takes(role.Key, text), f.takes(role.Value, text), require(role.Key != role.Value, "the key is the value"))
	case catalog.Load:
		return errors.Join(f.takes(role.Key, textOrAny), f.gives(anything))
	case catalog.Store:
		return errors.Join(f.takes(role.Key, textOrAny), f.takes(role.Value, anyValue), require(role.Key != role.Value, "the key is the value"))
	case catalog.IDType, catalog.RouterType, catalog.RequestIDKey, catalog.HeaderName:
		return errors.New("a function, not a type or value")
	}
	return fitOperands(f, role)
}

// fitOperands checks that the function has each operand that the role names.
func fitOperands(f function, role catalog.Role) error {
	var errs []error
	for _, field := range reflect.ValueOf(role).Fields() {
		if operand, ok := field.Interface().(catalog.Operand); ok && operand != catalog.None {
			errs = append(errs, f.takes(operand, anything))
		}
	}
	return errors.Join(errs...)
}

func fitMint(f function, mint catalog.Mint) error {
	if err := f.gives(anything); err != nil {
		return err
	}
	result := f.Results().At(0).Type()
	_, givesFunc := result.Underlying().(*types.Signature)
	errs := []error{require(givesFunc == mint.Factory, "Factory must be set exactly when the result is a function")}
	if mint.Scheme == "" {
		errs = append(errs, require(isGeneric(result), "no scheme, and the caller does not choose the result's type"))
	} else {
		errs = append(errs, require(slices.Contains(catalog.Schemes, mint.Scheme), "unknown scheme"))
	}
	if id, ok := roleOf[catalog.IDType](result); ok && mint.Scheme != "" {
		errs = append(errs, require(id.Scheme == mint.Scheme && (mint.Ordered || !id.Ordered), "Scheme or Ordered contradicts the result's type"))
	}
	if mint.Prefixed {
		errs = append(errs, f.hasPrefix())
	}
	switch mint.When {
	case catalog.IfEmpty:
		errs = append(errs, f.takes(mint.Arg, text), f.isNotPrefix(mint.Arg))
	case catalog.UnlessNil:
		errs = append(errs, f.takes(mint.Arg, anInterface))
	}
	return errors.Join(errs...)
}

func fitParse(f function, parse catalog.Parse) error {
	err := f.takes(parse.Arg, anything)
	if !f.givesCarrier() { // which holds the prefix alone
		err = errors.Join(err, f.isNotPrefix(parse.Arg))
	}
	if parse.Prefixed {
		return errors.Join(err, f.hasPrefix())
	}
	return err
}

func fitRoute(f function, route catalog.Route) error {
	errs := []error{
		require(route.Syntax != 0, "no Syntax"),
		require(route.Stride == 0 || f.Variadic(), "Stride on a function that is not variadic"),
		require(!route.InPlace || route.Router < 0, "InPlace on an argument"),
	}
	if route.Router != catalog.None {
		errs = append(errs, f.takes(route.Router, aRouter))
	}
	switch {
	case route.Template == catalog.None:
		errs = append(errs, require(route.IsGroup(), "adds no path and nests nothing"))
	case route.Field != "":
		errs = append(errs, f.takes(route.Template, textInField(route.Field)))
	case route.Mounts && f.Variadic() && f.Params().Len() == 1: // Use(args ...any)
		errs = append(errs, f.takes(route.Template, textOrAny))
	default:
		errs = append(errs, f.takes(route.Template, textOrKeys))
	}
	return errors.Join(errs...)
}

func require(holds bool, otherwise string) error {
	if holds {
		return nil
	}
	return errors.New(otherwise)
}

type function struct{ *types.Signature }

// takes checks that an operand exists and is of a kind.
func (f function) takes(operand catalog.Operand, want kind) error {
	position, last := int(operand), f.Params().Len()-1
	what := fmt.Sprint("argument ", position)
	switch {
	case operand == catalog.Receiver && f.Recv() == nil:
		return errors.New("no receiver")
	case operand == catalog.Receiver:
		return want.check("the receiver", f.Recv().Type())
	case f.Variadic() && position >= last:
		return want.check(what, element(f.Params().At(last).Type()))
	case position < 0 || position > last:
		return errors.New("no " + what)
	}
	return want.check(what, f.Params().At(position).Type())
}

// gives checks that the first result exists and is of a kind.
func (f function) gives(want kind) error {
	if f.Results().Len() == 0 {
		return errors.New("no result")
	}
	return want.check("the result", f.Results().At(0).Type())
}

// prefix returns the position of the parameter named prefix, or None.
func (f function) prefix() catalog.Operand {
	for i := range f.Params().Len() {
		if f.Params().At(i).Name() == "prefix" {
			return catalog.Operand(i)
		}
	}
	return catalog.None
}

func (f function) hasPrefix() error {
	if f.prefix() != catalog.None {
		return f.takes(f.prefix(), text)
	}
	return require(f.TypeParams().Len()+f.RecvTypeParams().Len() > 0, "no parameter named prefix and no type parameter")
}

func (f function) isNotPrefix(operand catalog.Operand) error {
	return require(operand != f.prefix(), "Arg is the prefix")
}

func (f function) givesCarrier() bool {
	return f.Results().Len() > 0 && slices.Contains(catalog.Carriers, f.Results().At(0).Type().String())
}
