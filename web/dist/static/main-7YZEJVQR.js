import"/static/chunk-B22CBQBP.js";
