exports.a = 1;
if (false) exports.never = 2;
exports['b' + 'c'] = 3;
