import"/static/chunk-PO25FBJN.js";
