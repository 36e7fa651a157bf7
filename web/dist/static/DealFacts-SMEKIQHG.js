import{a as o}from"/static/chunk-6THY4QC7.js";import"/static/chunk-4PUCZMWS.js";import"/static/chunk-ZNJS5XSX.js";export{o as DealFacts};
