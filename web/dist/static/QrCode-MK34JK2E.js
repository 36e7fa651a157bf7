import{a as o}from"/static/chunk-46VTA6WG.js";import"/static/chunk-B22CBQBP.js";export{o as QrCode};
