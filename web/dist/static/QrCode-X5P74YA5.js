import{a as o}from"/static/chunk-JHJY4NVI.js";import"/static/chunk-4EQFSC6R.js";export{o as QrCode};
