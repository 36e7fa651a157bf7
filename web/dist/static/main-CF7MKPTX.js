import"/static/chunk-SPVU625R.js";
