import"/static/chunk-4EQFSC6R.js";
