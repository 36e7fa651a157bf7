import{a as o}from"/static/chunk-5SXLSM6A.js";import"/static/chunk-SAD45J4B.js";import"/static/chunk-B4FOEDII.js";export{o as DealFacts};
