import{a as o}from"/static/chunk-VDMVDUXH.js";import"/static/chunk-OPMDFXNE.js";import"/static/chunk-MP6OWYEL.js";export{o as DealFacts};
