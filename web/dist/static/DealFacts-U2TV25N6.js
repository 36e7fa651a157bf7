import{a as o}from"/static/chunk-JHOMFX4I.js";import"/static/chunk-PO25FBJN.js";export{o as DealFacts};
